package dev.hotline.e2e.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The programs to profile: those in {@code src/test/javaN}, compiled once for Java N. */
public final class Programs {
  public static final Path COMPILED = compileAll();

  private Programs() {}

  /** Copies every program's classes and source to a directory. */
  public static void copyTo(Path directory) throws IOException {
    for (Path file : filesIn(COMPILED)) {
      Files.copy(file, directory.resolve(file.getFileName()));
    }
  }

  private static Path compileAll() {
    try {
      Path target = Files.createDirectories(Sandbox.CHECKOUT.resolve("tests/target/programs"));
      for (Path stale : filesIn(target)) {
        Files.delete(stale);
      }
      compile(8, target);
      compile(11, target);
      return target;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void compile(int release, Path target) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path source : filesIn(Sandbox.CHECKOUT.resolve("tests/src/test/java" + release))) {
      sources.add(Files.copy(source, target.resolve(source.getFileName())));
    }
    BuildTools.jdkTool(
        "javac", "--release", release, "-Xlint:-options", "-proc:none", "-d", target, sources);
  }

  private static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }
}
