package dev.hotline.annotator.launch;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the user's command to its end, and passes on the signals that we get until it is closed. */
final class Child implements AutoCloseable {
  private static final List<String> PASSED_ON = List.of("HUP", "INT", "TERM", "USR1");

  private final Signals signals = new Signals();
  private @Nullable Process running;
  private boolean interrupted;

  Child() {
    for (String name : PASSED_ON) {
      signals.handle(name, () -> receive(name));
    }
  }

  /** Returns the command's exit code, which is 128 and the signal's number if one ended it. */
  int run(ProcessBuilder command) throws IOException {
    return start(command).onExit().join().exitValue();
  }

  /** Whether a signal has asked us to end, even if the command took it calmly. */
  synchronized boolean isInterrupted() {
    return interrupted;
  }

  private synchronized Process start(ProcessBuilder command) throws IOException {
    running = command.start();
    return running;
  }

  private synchronized void receive(String name) {
    interrupted |= !name.equals("USR1");
    if (running != null) {
      passOn(name, running);
    }
  }

  @Override
  public void close() {
    signals.close();
  }

  private static void passOn(String name, Process process) {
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
