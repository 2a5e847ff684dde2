package dev.hotline.cli.command;

import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.system.Terminal;
import java.io.OutputStream;

/** One of this process's output streams. */
public enum StandardStream {
  OUT(1),
  ERR(2);

  private final int descriptor;

  StandardStream(int descriptor) {
    this.descriptor = descriptor;
  }

  public Terminal terminal(Console console) {
    return OperatingSystem.current().terminal(descriptor, console.environment());
  }

  /** This stream, for text in UTF-8. */
  public OutputStream forText(OutputStream stream) {
    return OperatingSystem.current().forText(descriptor, stream);
  }
}
