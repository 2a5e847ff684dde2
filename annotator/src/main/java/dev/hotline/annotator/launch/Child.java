package dev.hotline.annotator.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs the user's command to its end, and passes on the signals that we get meanwhile. */
public final class Child {
  private static final List<String> PASSED_ON = List.of("HUP", "INT", "TERM", "USR1");

  private Child() {}

  /** Returns the command's exit code, which is 128 and the signal's number if one ended it. */
  public static int run(ProcessBuilder command) throws IOException {
    CompletableFuture<Process> started = new CompletableFuture<>();
    try (Signals signals = new Signals()) {
      for (String name : PASSED_ON) {
        signals.handle(name, () -> passOn(name, started.join()));
      }
      Process process = command.start();
      started.complete(process);
      return process.onExit().join().exitValue();
    }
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
