package dev.hotline.cli.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads all that it needs from {@code /proc}. */
final class Linux extends Unix {
  @Override
  boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.matches("/dev/(pts/|tty|console).*");
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  boolean isInForeground() {
    return LinuxProcess.self().isInForeground();
  }

  @Override
  public TargetJvm look(long pid) {
    return new LinuxJvm(pid);
  }
}
