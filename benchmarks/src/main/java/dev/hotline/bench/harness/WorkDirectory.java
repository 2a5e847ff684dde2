package dev.hotline.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary directory in which commands run. Closing it removes all that they left. */
public final class WorkDirectory implements Closeable {
  private static final String LOG = "command.log";

  private final Path directory;

  public WorkDirectory() throws IOException {
    directory = Files.createTempDirectory("hotline-benchmark").toAbsolutePath();
  }

  public Path file(String name) {
    return directory.resolve(name);
  }

  /** Starts a command, with all that it prints in the file of that name. */
  public Process start(List<String> command, String log) throws IOException {
    return new ProcessBuilder(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(file(log).toFile())
        .start();
  }

  /** Runs a command to its end, and returns what it printed. */
  public String run(List<String> command) throws IOException, InterruptedException {
    Process process = start(command, LOG);
    try {
      process.getOutputStream().close();
      int exit = process.waitFor();
      String printed = new String(Files.readAllBytes(file(LOG)), UTF_8).strip();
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
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
