package dev.hotline.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * One of this process's output streams. Java tells only whether stdin and stdout both are
 * terminals.
 */
public enum StandardStream {
  OUT(1),
  ERR(2);

  private final int descriptor;

  StandardStream(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Whether it goes to a terminal that can redraw. */
  public boolean isTerminal(Console console) {
    return isAnyTerminal() && !"dumb".equals(console.environment().get("TERM"));
  }

  public boolean isAnyTerminal() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.matches("/dev/(pts/|tty|console).*");
    } catch (IOException e) {
      return false;
    }
  }
}
