package dev.hotline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Does for {@code hotline.cmd} in a checkout what cmd cannot: it compares and sets files' dates.
 */
final class Freshness {
  private Freshness() {}

  /**
   * {@code check JAR MODULE...} fails if the jar has to be built, and {@code touch JAR} dates it.
   */
  public static void main(String[] args) throws IOException {
    Path jar = Path.of(args[1]);
    if (args[0].equals("touch")) {
      Files.setLastModifiedTime(jar, FileTime.from(Instant.now()));
    } else if (isStale(jar, Stream.of(args).skip(2).map(Path::of).toList())) {
      System.exit(1);
    }
  }

  static boolean isStale(Path jar, List<Path> modules) throws IOException {
    long built = jar.toFile().lastModified();
    for (Path module : modules) {
      for (Path source : List.of(module.resolve("pom.xml"), module.resolve("src/main"))) {
        try (Stream<Path> tree = Files.exists(source) ? Files.walk(source) : Stream.empty()) {
          if (tree.anyMatch(file -> file.toFile().lastModified() > built)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
