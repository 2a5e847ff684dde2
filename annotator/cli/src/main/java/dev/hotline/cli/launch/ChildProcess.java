package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.system.Signals;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the user's command to its end, and passes on the signals that we get until it is closed. */
final class ChildProcess implements AutoCloseable {
  private static final List<String> PASSED_ON = List.of("HUP", "INT", "TERM", "USR1");

  private final Signals signals = new Signals();
  private Optional<ProcessHandle> running = Optional.empty();
  private boolean interrupted;

  ChildProcess() {
    for (String name : PASSED_ON) {
      signals.handle(name, () -> receive(name));
    }
  }

  /**
   * A process of ours.
   *
   * @param exit waits for its exit code, which is 128 and the signal's number if one ended it
   */
  record Started(long pid, IntSupplier exit) {}

  interface Starter {
    Started start() throws IOException;
  }

  /** Starts one in Java's own way. If its stdout is a pipe, that is copied to our stderr. */
  static Started start(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    CompletableFuture<@Nullable Void> copied =
        builder.redirectOutput().equals(ProcessBuilder.Redirect.PIPE)
            ? CompletableFuture.runAsync(() -> copy(process), job -> new Thread(job).start())
            : CompletableFuture.completedFuture(null);
    return new Started(
        process.pid(),
        () -> {
          int exit = process.onExit().join().exitValue();
          // A daemon that it has started may keep the pipe open.
          copied.completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
          return exit;
        });
  }

  private static void copy(Process process) {
    try (InputStream in = process.getInputStream()) {
      // Given a bare file's stream, a newer JDK would take the pipe for a file too, and copy
      // nothing.
      in.transferTo(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    } catch (IOException e) {
      // Our stderr is closed, and so now is its stdout.
    }
  }

  /** Returns the command's exit code. */
  int run(Starter command) throws IOException {
    return adopt(command).exit().getAsInt();
  }

  /** Whether a signal has asked us to end, even if the command took it calmly. */
  synchronized boolean isInterrupted() {
    return interrupted;
  }

  private synchronized Started adopt(Starter command) throws IOException {
    Started started = command.start();
    running = ProcessHandle.of(started.pid());
    return started;
  }

  private synchronized void receive(String name) {
    interrupted |= !name.equals("USR1");
    running
        .filter(ProcessHandle::isAlive)
        .ifPresent(it -> OperatingSystem.current().passOn(name, it));
  }

  @Override
  public void close() {
    signals.close();
  }
}
