package dev.hotline.bench.staleness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A jar of {@code workloads/published}, and what built it.
 *
 * @param heldOut whether no rule may be tuned on it, so that its files are never named
 */
record Published(String compiler, String artifact, boolean heldOut) {
  static final List<Published> ALL =
      List.of(
          new Published("javac", "commons-lang3", false),
          new Published("javac", "guava", false),
          new Published("javac", "h2", true),
          new Published("ECJ", "ecj", false),
          new Published("ECJ", "org.eclipse.osgi", true),
          new Published("Lombok", "rewrite-core", false),
          new Published("Lombok", "testcontainers", false),
          new Published("Lombok", "shardingsphere-infra-common", true),
          new Published("kotlinc", "kotlinx-coroutines-core-jvm", false),
          new Published("kotlinc", "okhttp", false),
          new Published("kotlinc", "kotlinpoet-jvm", true),
          new Published("kotlinc", "arrow-core-jvm", true),
          new Published("scalac", "scala-library", false),
          new Published("scalac", "cats-core_3", false),
          new Published("scalac", "scalacheck_2.13", true),
          new Published("scalac", "scala-xml_3", true),
          new Published("Groovy", "CodeNarc", false),
          new Published("Groovy", "groovy-console", false),
          new Published("Groovy", "rest-assured", false),
          new Published("Groovy", "groovy-groovysh", true));

  /** The texts of its sources, by their paths in the jar. */
  Map<String, String> sourcesIn(Path jars) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (ZipFile zip = new ZipFile(jars.resolve(artifact + "-sources.jar").toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (built(entry.getName()) && !entry.getName().contains("..")) {
          texts.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
        }
      }
    }
    return texts;
  }

  /** Saves a source in a project, and returns its path. */
  static Path save(Path project, String name, String text) throws IOException {
    Path file = project.resolve("src/" + name);
    Files.createDirectories(file.resolve("..").normalize());
    return Files.writeString(file, text);
  }

  /** Groovy's and Scala's projects have some Java too, which javac built. */
  boolean built(String fileName) {
    return fileName.endsWith(
        switch (compiler) {
          case "kotlinc" -> ".kt";
          case "scalac" -> ".scala";
          case "Groovy" -> ".groovy";
          default -> ".java";
        });
  }
}
