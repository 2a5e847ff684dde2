package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** It has no {@code /proc}, so its own programs are asked, and their answers kept. */
final class MacOs extends Unix {
  static final MacOs THIS = new MacOs();

  private final Map<Integer, Boolean> terminals = new ConcurrentHashMap<>();
  private @Nullable Path temporary;

  @Override
  boolean isTerminal(int descriptor) {
    return terminals.computeIfAbsent(descriptor, MacOs::askIsTerminal);
  }

  /** Java tells only whether stdin and stdout both are terminals. */
  private static boolean askIsTerminal(int descriptor) {
    try {
      ProcessBuilder test = new ProcessBuilder("/bin/sh", "-c", "test -t " + descriptor);
      return test.inheritIO().start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  boolean isInForeground() {
    return stateOf(ProcessHandle.current().pid()).contains("+");
  }

  /** The letters of {@code ps}, such as {@code S+}, or none. */
  static String stateOf(long pid) {
    return answerOf("/bin/ps", "-o", "stat=", "-p", Long.toString(pid));
  }

  @Override
  public synchronized TargetJvm look(long pid) {
    if (temporary == null) {
      // HotSpot heeds neither TMPDIR nor java.io.tmpdir.
      String own = answerOf("/usr/bin/getconf", "DARWIN_USER_TEMP_DIR");
      temporary = Path.of(own.isEmpty() ? "/tmp" : own);
    }
    return CountedJvm.signalled(pid, temporary);
  }

  private static String answerOf(String... command) {
    try {
      Process process = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
      return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      return "";
    }
  }
}
