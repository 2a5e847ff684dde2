package dev.hotline.annotator.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The user's local Maven repository and Gradle cache. */
final class Repositories {
  private static final int MAX_GROUP_DEPTH = 10;

  private final String home = System.getProperty("user.home");
  private final File gradle;
  private @Nullable File maven;
  private @Nullable Map<String, List<File>> mavenDirectories;

  Repositories() {
    String gradleHome = Objects.requireNonNullElse(System.getenv("GRADLE_USER_HOME"), "");
    this.gradle =
        new File(
            gradleHome.isEmpty() ? home + "/.gradle" : gradleHome, "caches/modules-2/files-2.1");
  }

  /** Found when first needed, since an XML parser is slow to start. */
  private File maven() {
    if (maven == null) {
      maven = new File(mavenRepository(home));
    }
    return maven;
  }

  private static String mavenRepository(String home) {
    String named;
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      Node setting =
          parser
              .parse(new File(home, ".m2/settings.xml"))
              .getElementsByTagName("localRepository")
              .item(0);
      named = setting == null ? "" : setting.getTextContent().strip();
    } catch (IOException | SAXException | ParserConfigurationException e) {
      named = "";
    }
    return named.isEmpty() ? home + "/.m2/repository" : named.replace("${user.home}", home);
  }

  /** The copies of a library's sources jar that have been fetched. */
  List<Path> sourcesOf(Coordinates library) {
    Stream<File> inMaven =
        library.group().isEmpty()
            ? mavenDirectories().getOrDefault(library.artifact(), List.of()).stream()
            : Stream.of(
                new File(maven(), library.group().replace('.', '/') + "/" + library.artifact()));
    Stream<File> inGradle =
        (library.group().isEmpty()
                ? directoriesIn(gradle)
                : Stream.of(new File(gradle, library.group())))
            .map(group -> new File(group, library.artifact() + "/" + library.version()))
            .flatMap(Repositories::directoriesIn);
    return Stream.concat(inMaven.map(artifact -> new File(artifact, library.version())), inGradle)
        .map(directory -> new File(directory, library.sourcesJar()))
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  /** The directories of groups and artifacts, by name. */
  private Map<String, List<File>> mavenDirectories() {
    if (mavenDirectories == null) {
      mavenDirectories = new HashMap<>();
      index(maven(), MAX_GROUP_DEPTH, mavenDirectories);
    }
    return mavenDirectories;
  }

  private static void index(File directory, int depth, Map<String, List<File>> byName) {
    for (File child : directoriesIn(directory).toList()) {
      if (depth > 0 && !Character.isDigit(child.getName().charAt(0))) {
        byName.computeIfAbsent(child.getName(), name -> new ArrayList<>()).add(child);
        index(child, depth - 1, byName);
      }
    }
  }

  static Stream<File> directoriesIn(File directory) {
    File[] children = directory.listFiles(File::isDirectory);
    return children == null ? Stream.empty() : Stream.of(children).sorted();
  }
}
