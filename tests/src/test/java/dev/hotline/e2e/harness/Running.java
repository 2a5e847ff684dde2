package dev.hotline.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A process that a test has started, with its output in files so that it never blocks. */
public final class Running {
  // Only ends a test that hangs. No test may depend on how long something takes.
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final Path out;
  private final Path err;

  public Running(ProcessBuilder command, Path logs) throws IOException {
    this.out = Files.createTempFile(logs, "out", null);
    this.err = Files.createTempFile(logs, "err", null);
    this.process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public long pid() {
    return process.pid();
  }

  public Running type(String input) throws IOException {
    process.getOutputStream().write(input.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  public Running awaitOutput(String text) throws Exception {
    return await("'" + text + "' on stdout", () -> read(out).contains(text));
  }

  public Running awaitError(String text) throws Exception {
    return await("'" + text + "' on stderr", () -> read(err).contains(text));
  }

  /** Its stdout so far. */
  public String output() throws IOException {
    return read(out);
  }

  /** Waits for a condition, and fails if the process ends without it. */
  public Running await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (boolean alive = true; !condition.call(); alive = process.isAlive()) {
      if (!alive || System.nanoTime() - deadline > 0) {
        throw new AssertionError("waited in vain for " + what + ", with stderr:\n" + read(err));
      }
      Thread.sleep(10);
    }
    return this;
  }

  /** The entries of one of its directories in {@code /proc}, such as {@code fd}. */
  public List<Path> proc(String directory) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc", "" + pid(), directory))) {
      return entries.toList();
    }
  }

  /** The names of the agent's threads in it. */
  public List<String> agentThreads() throws IOException {
    List<String> names = new ArrayList<>();
    for (Path task : proc("task")) {
      try {
        names.add(Files.readString(task.resolve("comm")));
      } catch (IOException e) {
        // It has just ended.
      }
    }
    return names.stream().filter(name -> ThreadRole.of(name) == ThreadRole.AGENT).toList();
  }

  /** Sends a signal, such as {@code TERM}, to this process alone. */
  public Running signal(String name) throws Exception {
    Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid()).start();
    assertThat(kill.waitFor()).isZero();
    return this;
  }

  /** Closes stdin and waits for the end. */
  public Result finish() throws Exception {
    process.getOutputStream().close();
    await("the end", () -> !process.isAlive());
    return new Result(process.exitValue(), read(out), read(err));
  }

  public void kill() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
