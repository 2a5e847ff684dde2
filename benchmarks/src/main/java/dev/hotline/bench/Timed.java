package dev.hotline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A command that runs under GNU time, in a directory of its own. Closing this ends the command, and
 * throws away what it wrote there.
 */
final class Timed implements Closeable {
  private final List<String> command;
  private final Scratch scratch = new Scratch();
  private final Process time;
  private Optional<ProcessHandle> child = Optional.empty();

  Timed(List<String> command) throws IOException {
    this.command = List.copyOf(command);
    List<String> timed = new ArrayList<>(List.of("time", "-f", "%e %U %S %M", "-o", "usage"));
    timed.addAll(command);
    try {
      time =
          new ProcessBuilder(timed)
              .directory(scratch.file("").toFile())
              .redirectOutput(scratch.file("out").toFile())
              .redirectError(scratch.file("err").toFile())
              .start();
    } catch (IOException e) {
      scratch.close();
      throw new IOException("measuring needs GNU time; install it and put time on the PATH", e);
    }
  }

  static Cost run(List<String> command) throws IOException, InterruptedException {
    try (Timed timed = new Timed(command)) {
      return timed.cost();
    }
  }

  boolean isRunning() {
    return time.isAlive();
  }

  /** The command's own process, while it runs. */
  Optional<ProcessHandle> process() {
    child = child.or(() -> time.children().findAny());
    return child.filter(ProcessHandle::isAlive);
  }

  /** Waits for the end. */
  Cost cost() throws IOException, InterruptedException {
    int exit = time.waitFor();
    if (exit != 0) {
      throw new IOException(
          String.join(" ", command) + " exited with " + exit + ":\n" + read("out") + read("err"));
    }
    String[] usage = read("usage").strip().split(" ", -1);
    return new Cost(
        Double.parseDouble(usage[0]),
        Double.parseDouble(usage[1]) + Double.parseDouble(usage[2]),
        Double.parseDouble(usage[3]) / 1024,
        read("out"),
        read("err"));
  }

  private String read(String name) throws IOException {
    return new String(Files.readAllBytes(scratch.file(name)), UTF_8);
  }

  @Override
  public void close() throws IOException {
    process().ifPresent(ProcessHandle::destroyForcibly);
    time.onExit().join();
    scratch.close();
  }
}
