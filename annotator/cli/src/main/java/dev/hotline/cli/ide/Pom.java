package dev.hotline.cli.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a Maven project says about how it is run. */
final class Pom {
  static final String FILE = "pom.xml";
  static final String EXEC = "org.codehaus.mojo:exec-maven-plugin:3.6.4:exec";
  static final String MAIN_CLASS = "exec.mainClass";

  private static final List<String> MAIN_PROPERTIES =
      List.of(MAIN_CLASS, "mainClass", "main.class", "project.mainClass", "start-class");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}[.\\p{javaJavaIdentifierPart}]*");
  private static final Pattern MAIN_METHOD =
      Pattern.compile("(?m)^[\\w \\t]*\\bvoid\\s+main\\s*\\(");

  private final ProjectFiles project;
  private final XmlElement root;

  Pom(ProjectFiles project) throws IOException {
    this.project = project;
    this.root = Xml.open(project, FILE, "<project/>").root();
  }

  boolean hasProperty(String name) {
    return root.textAt("properties", name).isPresent();
  }

  /** The class that a property or a plugin names, or else the only one with a main method. */
  Optional<String> mainClass() throws IOException {
    Optional<String> named =
        Stream.concat(
                MAIN_PROPERTIES.stream().flatMap(name -> root.at("properties", name)),
                root.at("build").flatMap(XmlElement::all).filter(e -> e.name().equals("mainClass")))
            .map(element -> resolved(element.text()))
            .filter(name -> CLASS_NAME.matcher(name).matches())
            .findFirst();
    return named.isPresent() ? named : onlyMainClass();
  }

  private String resolved(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    root.textAt("properties", name.group(1)).orElse(name.group())));
  }

  private Optional<String> onlyMainClass() throws IOException {
    Path sources = project.path("src/main/java");
    if (!Files.isDirectory(sources)) {
      return Optional.empty();
    }
    List<String> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(sources)) {
      for (Path file :
          files.filter(f -> f.toString().endsWith(".java") && Files.isRegularFile(f)).toList()) {
        if (MAIN_METHOD.matcher(new String(Files.readAllBytes(file), UTF_8)).find()) {
          found.add(
              sources
                  .relativize(file)
                  .toString()
                  .replaceAll("[/\\\\]", ".")
                  .replaceFirst("\\.java$", ""));
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return found.size() == 1
        ? Optional.of(found.get(0)).filter(name -> CLASS_NAME.matcher(name).matches())
        : Optional.empty();
  }

  /** Warns of what in the POM keeps an action from working. */
  void check() {
    if (root.textAt("packaging").orElse("jar").equals("pom")) {
      project.warn("this POM only lists modules; name the module that has the main class");
    }
    root.at("build", "plugins", "plugin")
        .filter(plugin -> plugin.textAt("artifactId").orElse("").equals("exec-maven-plugin"))
        .flatMap(plugin -> plugin.at("configuration"))
        .flatMap(settings -> settings.children().stream())
        .filter(setting -> List.of("executable", "commandlineArgs").contains(setting.name()))
        .filter(setting -> !setting.text().matches("java|.*\\$\\{exec\\.(args|executable)}.*"))
        .forEach(
            setting ->
                project.warn(
                    "the <%s> of exec-maven-plugin in pom.xml overrides the action's; move it into"
                            .formatted(setting.name())
                        + " an <execution>"));
  }
}
