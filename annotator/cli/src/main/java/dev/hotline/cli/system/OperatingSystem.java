package dev.hotline.cli.system;

import dev.hotline.util.Platform;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the command line asks of the system that it runs on. */
public sealed interface OperatingSystem permits Unix, Windows {
  /** A system that we do not know is nearer to macOS than to the others. */
  static OperatingSystem current() {
    return switch (Platform.current().os()) {
      case LINUX -> new Linux();
      case WINDOWS -> new Windows(System.getProperties(), System.getenv());
      case MACOS, OTHER -> MacOs.THIS;
    };
  }

  Shell shell();

  /** Hotline's own arguments, from those that {@code main} was given. */
  default List<String> arguments(List<String> given) {
    return given;
  }

  /** Where the user's programs keep what they can make again. */
  Path cache(Map<String, String> environment);

  /** What stdout (1) or stderr (2) goes to. Finding that out may take a process. */
  Terminal terminal(int descriptor, Map<String, String> environment);

  /** Takes UTF-8 for one of those two streams, and writes what its reader expects. */
  OutputStream forText(int descriptor, OutputStream stream);

  /** Whether a write to stdout that has failed in this way went to a pipe. */
  boolean isOfPipe(IOException failure);

  /** Sees to it that our child gets a signal that we have got, such as {@code INT}, once. */
  void passOn(String signal, ProcessHandle child);

  /** Any process, of which this tells whether it is a JVM. Looking does not disturb it. */
  TargetJvm look(long pid);
}
