package dev.hotline.cli.system;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.JvmArguments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process to attach to, and what can be known of it without disturbing it. */
public abstract sealed class TargetJvm permits LinuxJvm, CountedJvm {
  static final String GONE = "there is no such process; 'hotline ps' lists the JVMs";
  static final String RESTART = "or start it under 'hotline run'";

  private static final int OLDEST_JDK = 11;

  public abstract long pid();

  public abstract String user();

  public abstract boolean isAlive();

  public abstract boolean isJvm();

  /** Whether an obstacle may be gone in a moment. */
  public abstract boolean isStarting();

  /** The Java version, or an empty string. */
  public abstract String version();

  /**
   * Makes the directory through which we talk to the agent.
   *
   * @param entries the files by which the agent enters, in case that it holds them
   */
  public abstract ChannelDirectory openChannel(List<String> entries) throws IOException;

  /** Only for a JVM that has no {@link #obstacle}. */
  public abstract AttachPort connect() throws IOException;

  /** Its performance counters, or none. */
  abstract Map<String, String> counters();

  abstract JavaCommandLine commandLine();

  /** Its flags as the system shows them, for where the counters have not all. */
  abstract String flagsFromSystem();

  /** What keeps us from the process, whatever its flags. */
  abstract Optional<String> processObstacle();

  /** What keeps it from hearing of an attach. */
  abstract Optional<String> deafness(List<String> flags) throws IOException;

  /** The main class, jar or source file, without the program's arguments. */
  public String main() {
    String command = counters().getOrDefault("sun.rt.javaCommand", "");
    String first = command.split(" ", 2)[0];
    if (JvmArguments.launchesSource(command)) {
      return JvmArguments.sourceOf(command);
    }
    // Only the command line knows where a path with spaces ends.
    return commandLine().main().startsWith(first) ? commandLine().main() : first;
  }

  /** Why it cannot be attached to, with the remedy. */
  public Optional<String> obstacle() throws IOException {
    Optional<String> why = processObstacle();
    return why.isPresent() ? why : jvmObstacle();
  }

  private Optional<String> jvmObstacle() throws IOException {
    List<String> flags = flags();
    Matcher feature = Pattern.compile("(?:1\\.)?(\\d{1,4})").matcher(version());
    if (feature.lookingAt() && Integer.parseInt(feature.group(1)) < OLDEST_JDK) {
      return Optional.of("it runs on JDK " + feature.group(1) + "; run it on JDK 11 or later");
    } else if (counters().getOrDefault("sun.rt.jvmCapabilities", "").startsWith("0")
        || JvmArguments.flag(flags, "DisableAttachMechanism").orElse(false)) {
      return Optional.of(
          "attaching is disabled; restart it without -XX:+DisableAttachMechanism, " + RESTART);
    } else if (!JvmArguments.flag(flags, "EnableDynamicAgentLoading").orElse(true)) {
      return Optional.of(noDynamicAgents());
    }
    return deafness(flags);
  }

  static String noDynamicAgents() {
    return "dynamic agents are disabled; restart it with -XX:+EnableDynamicAgentLoading, "
        + RESTART;
  }

  static String notAJvm(String name) {
    return "it is not a JVM, but " + name + "; 'hotline ps' lists the JVMs";
  }

  String stopped() {
    return "it is stopped; resume it with 'kill -CONT " + pid() + "'";
  }

  /** For a JVM that has no attach socket, and would be ended by the signal that asks for one. */
  static Optional<String> reducedSignals(List<String> flags) {
    return flags.contains("-Xrs") || JvmArguments.flag(flags, "ReduceSignalUsage").orElse(false)
        ? Optional.of(
            "it runs with -Xrs and its attach socket is gone; restart it without -Xrs, " + RESTART)
        : Optional.empty();
  }

  /** In the order in which they override each other. The counters have those of files too. */
  private List<String> flags() {
    String counted = counters().get("java.rt.vmArgs");
    String all =
        counted != null && counted.length() < PerfData.LONGEST_STRING
            ? counters().getOrDefault("java.rt.vmFlags", "") + " " + counted
            : flagsFromSystem();
    return List.of(all.split("\\s+"));
  }

  /** The line for an attach that failed. */
  public IOException refusal(String why) {
    return new ExplainedException("cannot attach to " + pid() + ": " + why);
  }
}
