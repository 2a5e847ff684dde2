package dev.hotline.cli.ide;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** External tools as launch files. Eclipse links frames only if the program is named java. */
final class Eclipse {
  private static final String EMPTY =
      "<launchConfiguration type=\"org.eclipse.ui.externaltools.ProgramLaunchConfigurationType\"/>";
  private static final String SETTING = "<stringAttribute key=\"org.eclipse.%s\" value=\"%s\"/>";
  private static final String FAVOURITE =
      """
      <listAttribute key="org.eclipse.debug.ui.favoriteGroups">
        <listEntry value="org.eclipse.ui.externaltools.launchGroup"/>
      </listAttribute>
      """;

  private Eclipse() {}

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    List<String> profile = new ArrayList<>(launcher.run("stack"));
    profile.addAll(
        List.of(launcher.java(), "-classpath", "${project_classpath}", "${java_type_name}"));
    write(project, launcher, Launcher.PROFILE, profile);
    write(project, launcher, Launcher.ANNOTATE, launcher.annotate());
    return "in Eclipse, refresh the project, select a class with a main method, and choose Run >"
        + " External Tools > Hotline - Profile lines";
  }

  private static void write(
      ProjectFiles project, Launcher launcher, String title, List<String> arguments)
      throws IOException {
    String name = "Hotline - " + title + ".launch";
    List<String> settings =
        List.of(
            Xml.fill(SETTING, "debug.core.ATTR_REFRESH_SCOPE", "${project}"),
            FAVOURITE,
            Xml.fill(SETTING, "ui.externaltools.ATTR_LOCATION", launcher.java()),
            Xml.fill(SETTING, "ui.externaltools.ATTR_TOOL_ARGUMENTS", Launcher.line(arguments)),
            Xml.fill(SETTING, "ui.externaltools.ATTR_WORKING_DIRECTORY", "${project_loc}"));
    Xml file = Xml.open(project, name, EMPTY);
    file.merge(project, settings, setting -> setting.attribute("key"), launcher);
  }
}
