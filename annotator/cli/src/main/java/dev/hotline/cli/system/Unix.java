package dev.hotline.cli.system;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** What Linux and macOS share. */
abstract sealed class Unix implements OperatingSystem permits Linux, MacOs {
  private static final int FILE_TYPE = 0170000;
  private static final int PIPE = 0010000;
  private static final int SOCKET = 0140000;

  abstract boolean isTerminal(int descriptor);

  /** Whether the Ctrl-C of our terminal goes to our group. */
  abstract boolean isInForeground();

  @Override
  public Shell shell() {
    return new PosixShell();
  }

  @Override
  public Path cache(Map<String, String> environment) {
    return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.cache");
  }

  @Override
  public Terminal terminal(int descriptor, Map<String, String> environment) {
    if (!isTerminal(descriptor)) {
      return Terminal.NONE;
    }
    return "dumb".equals(environment.get("TERM")) ? Terminal.DUMB : Terminal.ANSI;
  }

  @Override
  public OutputStream forText(int descriptor, OutputStream stream) {
    return stream;
  }

  @Override
  public boolean isOfPipe(IOException failure) {
    try {
      int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
      return type == PIPE || type == SOCKET;
    } catch (IOException | UnsupportedOperationException e) {
      return false;
    }
  }

  @Override
  public void passOn(String signal, ProcessHandle child) {
    // A terminal sends Ctrl-C to the command too, and to many programs a second one means more.
    if (signal.equals("INT") && isInForeground()) {
      return;
    }
    try {
      Signals.send(signal, child.pid());
    } catch (IOException e) {
      child.destroy(); // With no shell, this is the one signal that Java can send.
    }
  }
}
