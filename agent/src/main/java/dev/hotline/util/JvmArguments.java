package dev.hotline.util;

import java.util.List;
import java.util.Optional;

/** Reads a JVM's command line, whether it comes from that JVM, a recording or the system. */
public final class JvmArguments {
  private static final String SOURCE_LAUNCHER = "jdk.compiler/com.sun.tools.javac.launcher.";
  private static final String SOURCE_SUFFIX = ".java";

  private JvmArguments() {}

  /** The last setting of a boolean flag. A flags file leaves out the {@code -XX:}. */
  public static Optional<Boolean> flag(List<String> arguments, String name) {
    Optional<Boolean> value = Optional.empty();
    for (String argument : arguments) {
      String setting = argument.startsWith("-XX:") ? argument.substring(4) : argument;
      if (setting.equals("+" + name) || setting.equals("-" + name)) {
        value = Optional.of(setting.startsWith("+"));
      }
    }
    return value;
  }

  /** Whether the JIT keeps debug records between safepoints from the start, where that is set. */
  public static Optional<Boolean> debugNonSafepoints(List<String> arguments) {
    Optional<Boolean> given = flag(arguments, "DebugNonSafepoints");
    for (String argument : arguments) {
      // async-profiler sets the flag itself.
      if (given.isEmpty() && argument.startsWith("-agent") && argument.contains("asyncProfiler")) {
        return Optional.of(true);
      }
    }
    return given;
  }

  /** Whether a {@code sun.java.command} is that of a {@code java Foo.java} launch. */
  public static boolean launchesSource(String command) {
    return command.startsWith(SOURCE_LAUNCHER);
  }

  /** The file of such a launch, as far as the text alone tells, or an empty string. */
  public static String sourceOf(String command) {
    if (!launchesSource(command)) {
      return "";
    }
    String words = command.substring(command.indexOf(' ') + 1) + " ";
    int suffix = words.indexOf(SOURCE_SUFFIX + " ");
    return words.substring(0, suffix < 0 ? words.indexOf(' ') : suffix + SOURCE_SUFFIX.length());
  }
}
