package dev.hotline.annotator.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the user's command to its end, and passes on the signals that we get until it is closed. */
public final class Child implements AutoCloseable {
  private static final List<String> PASSED_ON = List.of("HUP", "INT", "TERM", "USR1");

  private final Signals signals = new Signals();
  private @Nullable Process running;
  private boolean interrupted;

  public Child() {
    for (String name : PASSED_ON) {
      signals.handle(name, () -> receive(name));
    }
  }

  /** Returns the command's exit code, which is 128 and the signal's number if one ended it. */
  public int run(ProcessBuilder command) throws IOException {
    return start(command).onExit().join().exitValue();
  }

  /** Whether a signal has asked us to end, even if the command took it calmly. */
  public synchronized boolean isInterrupted() {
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
    if (!process.isAlive() || (name.equals("INT") && isInForeground())) {
      return;
    }
    try {
      Signals.send(name, process.pid());
    } catch (IOException e) {
      process.destroy(); // With no shell, this is the one signal that Java can send.
    }
  }

  private static boolean isInForeground() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
      // After the name come the state, parent, group, session, terminal and the terminal's group.
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
      return fields[2].equals(fields[5]);
    } catch (IOException e) {
      return false; // With no /proc to ask, one Ctrl-C too many is better than none.
    }
  }
}
