package dev.hotline.cli.launch;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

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

  /** Returns the command's exit code. */
  int run(Starter command) throws IOException {
    return start(command).exit().getAsInt();
  }

  /** Whether a signal has asked us to end, even if the command took it calmly. */
  synchronized boolean isInterrupted() {
    return interrupted;
  }

  private synchronized Started start(Starter command) throws IOException {
    Started started = command.start();
    running = ProcessHandle.of(started.pid());
    return started;
  }

  private synchronized void receive(String name) {
    interrupted |= !name.equals("USR1");
    running.ifPresent(process -> passOn(name, process));
  }

  @Override
  public void close() {
    signals.close();
  }

  private static void passOn(String name, ProcessHandle process) {
    // A terminal sends Ctrl-C to the command too, and to many programs a second one means more.
    if (!process.isAlive() || (name.equals("INT") && LinuxProcess.self().isInForeground())) {
      return;
    }
    try {
      Signals.send(name, process.pid());
    } catch (IOException e) {
      process.destroy(); // With no shell, this is the one signal that Java can send.
    }
  }
}
