package dev.hotline.cli.ide;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Custom actions in {@code nbactions.xml}. NetBeans offers an action that mentions {@code
 * packageClassName} on files only, and any other on the project only, so profiling takes two.
 */
final class NetBeansMaven {
  private static final String FILE = "nbactions.xml";
  private static final String SELECTED_CLASS = "${packageClassName}";
  private static final String EXECUTABLE = "exec.executable";
  private static final String ARGUMENTS = "exec.args";
  private static final String DIRECTORY = "exec.workingdir";

  private final XmlElement actions;
  private final Launcher launcher;

  private NetBeansMaven(XmlElement actions, Launcher launcher) {
    this.actions = actions;
    this.launcher = launcher;
  }

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    Pom pom = new Pom(project);
    pom.check();
    Xml file = Xml.open(project, FILE, "<actions/>");
    List<String> entries = new NetBeansMaven(file.root(), launcher).entries(project, pom);
    file.merge(project, entries, NetBeansMaven::nameOf, launcher);
    return "in NetBeans, right-click the project or a file with a main method, and choose Run Maven"
        + " > Hotline: Profile lines";
  }

  private List<String> entries(ProjectFiles project, Pom pom) throws IOException {
    Map<String, String> main = profiling("run");
    if (SELECTED_CLASS.equals(main.get(Pom.MAIN_CLASS))) {
      main.remove(Pom.MAIN_CLASS);
      if (!pom.hasProperty(Pom.MAIN_CLASS)) {
        pom.mainClass().ifPresent(name -> main.put(Pom.MAIN_CLASS, name));
      }
    }
    String reference = "${" + Pom.MAIN_CLASS + "}";
    main.replaceAll((key, value) -> value.replace(SELECTED_CLASS, reference));
    if (!main.containsKey(Pom.MAIN_CLASS)
        && !pom.hasProperty(Pom.MAIN_CLASS)
        && main.getOrDefault(ARGUMENTS, "").contains(reference)) {
      project.warn(
          "the project's main class is not evident; set the property exec.mainClass in pom.xml, or"
              + " profile a selected file");
    }
    Map<String, String> selected = profiling("run.single.main");
    selected.putIfAbsent("exec.classpathScope", "${classPathScope}");

    Map<String, String> annotate = new LinkedHashMap<>();
    annotate.put(EXECUTABLE, launcher.java());
    annotate.put(ARGUMENTS, Launcher.line(launcher.annotate()));
    // Both kinds of run leave the profile where the last action looks for it.
    selected.remove(DIRECTORY);
    Optional.ofNullable(main.get(DIRECTORY))
        .ifPresent(
            directory -> List.of(selected, annotate).forEach(p -> p.put(DIRECTORY, directory)));

    List<String> goals = List.of("process-classes", Pom.EXEC);
    return List.of(
        action("profile", Launcher.PROFILE, goals, profilesOf("run"), main),
        action(
            "profile-file",
            Launcher.PROFILE + " of this file",
            goals,
            profilesOf("run.single.main"),
            selected),
        action("annotate", Launcher.ANNOTATE, List.of(Pom.EXEC), List.of(), annotate));
  }

  /** The properties of one of the IDE's own actions, as the user has set it, under Hotline. */
  private Map<String, String> profiling(String action) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put(EXECUTABLE, "java");
    properties.put(
        ARGUMENTS, "${exec.vmArgs} -classpath %classpath ${exec.mainClass} ${exec.appArgs}");
    properties.put("exec.vmArgs", "");
    properties.put(Pom.MAIN_CLASS, SELECTED_CLASS);
    properties.put("exec.appArgs", "");
    usersOwn(action, "properties").forEach(set -> properties.put(set.name(), set.text()));

    // NetBeans runs Maven on the project's JDK, which may be too old for Hotline itself.
    String given = properties.getOrDefault(EXECUTABLE, "");
    List<String> run = new ArrayList<>(launcher.run("stack"));
    run.add(given.equals("java") ? "${java.home}/bin/java" : given);
    properties.put(EXECUTABLE, launcher.java());
    properties.put(ARGUMENTS, Launcher.line(run) + " " + properties.get(ARGUMENTS));
    return properties;
  }

  private List<String> profilesOf(String action) {
    return usersOwn(action, "activatedProfiles").stream().map(XmlElement::text).toList();
  }

  private List<XmlElement> usersOwn(String action, String list) {
    return actions
        .at("action")
        .filter(element -> nameOf(element).equals(action))
        .limit(1)
        .flatMap(element -> element.at(list))
        .flatMap(element -> element.children().stream())
        .toList();
  }

  private static String nameOf(XmlElement action) {
    return action.textAt("actionName").orElse("");
  }

  private static String action(
      String name,
      String title,
      List<String> goals,
      List<String> profiles,
      Map<String, String> properties) {
    StringBuilder xml = new StringBuilder("<action>\n");
    xml.append(Xml.fill("  <actionName>CUSTOM-hotline-%s</actionName>\n", name));
    xml.append(Xml.fill("  <displayName>Hotline: %s</displayName>\n", title));
    xml.append(list("goal", goals)).append(list("activatedProfile", profiles));
    xml.append("  <properties>\n");
    properties.forEach(
        (key, value) ->
            xml.append("    <" + key + ">" + Xml.fill("%s", value) + "</" + key + ">\n"));
    return xml.append("  </properties>\n</action>").toString();
  }

  private static String list(String item, List<String> texts) {
    StringBuilder xml = new StringBuilder();
    texts.forEach(text -> xml.append(Xml.fill("    <%1$s>%2$s</%1$s>\n", item, text)));
    return texts.isEmpty() ? "" : "  <" + item + "s>\n" + xml + "  </" + item + "s>\n";
  }
}
