package dev.hotline.bench.harness;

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
public final class TimedProcess implements Closeable {
  private final List<String> command;
  private final WorkDirectory work = new WorkDirectory();
  private final Process time;
  private Optional<ProcessHandle> child = Optional.empty();

  public TimedProcess(List<String> command) throws IOException {
    this.command = List.copyOf(command);
    List<String> timed = new ArrayList<>(List.of("time", "-f", "%e %U %S %M", "-o", "usage"));
    timed.addAll(command);
    try {
      time =
          new ProcessBuilder(timed)
              .directory(work.file("").toFile())
              .redirectOutput(work.file("out").toFile())
              .redirectError(work.file("err").toFile())
              .start();
    } catch (IOException e) {
      work.close();
      throw new IOException("measuring needs GNU time; install it and put time on the PATH", e);
    }
  }

  public static ResourceUsage run(List<String> command) throws IOException, InterruptedException {
    try (TimedProcess timed = new TimedProcess(command)) {
      return timed.cost();
    }
  }

  public boolean isRunning() {
    return time.isAlive();
  }

  /** The command's own process, while it runs. */
  public Optional<ProcessHandle> process() {
    child = child.or(() -> time.children().findAny());
    return child.filter(ProcessHandle::isAlive);
  }

  /** Waits for the end. */
  public ResourceUsage cost() throws IOException, InterruptedException {
    int exit = time.waitFor();
    if (exit != 0) {
      throw new IOException(
          String.join(" ", command) + " exited with " + exit + ":\n" + read("out") + read("err"));
    }
    String[] usage = read("usage").strip().split(" ", -1);
    return new ResourceUsage(
        Double.parseDouble(usage[0]),
        Double.parseDouble(usage[1]) + Double.parseDouble(usage[2]),
        Double.parseDouble(usage[3]) / 1024,
        read("out"),
        read("err"));
  }

  private String read(String name) throws IOException {
    return new String(Files.readAllBytes(work.file(name)), UTF_8);
  }

  @Override
  public void close() throws IOException {
    process().ifPresent(ProcessHandle::destroyForcibly);
    time.onExit().join();
    work.close();
  }
}
