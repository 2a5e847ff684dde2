package dev.hotline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A temporary directory in which commands run. Closing it removes all that they left. */
final class Scratch implements Closeable {
  private final Path directory;

  Scratch() throws IOException {
    directory = Files.createTempDirectory("hotline-benchmark").toAbsolutePath();
  }

  Path file(String name) {
    return directory.resolve(name);
  }

  /** Runs a command to its end, and returns what it printed. */
  String run(List<String> command) throws IOException, InterruptedException {
    Path log = file("command.log");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      process.getOutputStream().close();
      int exit = process.waitFor();
      String printed = new String(Files.readAllBytes(log), UTF_8).strip();
      if (exit != 0) {
        throw new IOException(String.join(" ", command) + " exited with " + exit + ":\n" + printed);
      }
      return printed;
    } finally {
      process.destroy();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).collect(Collectors.toList())) {
        Files.delete(path);
      }
    }
  }
}
