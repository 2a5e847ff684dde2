package dev.hotline.cli.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.JdkRelease;
import dev.hotline.util.JvmArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process to attach to, and what can be known of it without disturbing it. */
public final class TargetJvm {
  private static final int OLDEST_JDK = 11;
  private static final String ROOT = "0";
  private static final String RESTART = "or start it under 'hotline run'";

  // Up to JDK 8 the library lay in a directory for its architecture.
  private static final Pattern OLD_LAYOUT = Pattern.compile("/lib/\\w+/(server|client)/libjvm");

  private final LinuxProcess process;
  private final List<String> mapped;
  private final Map<String, String> counters;
  private final JavaCommandLine commandLine;

  TargetJvm(long pid) {
    this.process = new LinuxProcess(pid);
    this.mapped = process.mappedFiles();
    this.counters =
        mapped("/hsperfdata_")
            .filter(file -> file.endsWith("/" + process.innerPid()))
            .flatMap(this::reach)
            .map(PerfData::read)
            .orElse(Map.of());
    this.commandLine = JavaCommandLine.parse(process.commandLine());
  }

  private Optional<String> mapped(String part) {
    return mapped.stream().filter(file -> file.contains(part)).findFirst();
  }

  private Optional<Path> reach(String path) {
    try {
      return Optional.of(process.reach(path));
    } catch (InvalidPathException e) {
      return Optional.empty(); // The locale cannot spell it.
    }
  }

  LinuxProcess process() {
    return process;
  }

  public long pid() {
    return process.pid();
  }

  public String user() {
    return process.userName();
  }

  /** Where we may not look into the process, its name has to tell. */
  boolean isJvm() {
    return mapped.isEmpty() ? process.name().equals("java") : mapped("/libjvm.so").isPresent();
  }

  /** The main class, jar or source file, without the program's arguments. */
  public String main() {
    String command = counters.getOrDefault("sun.rt.javaCommand", "");
    String first = command.split(" ", 2)[0];
    if (JvmArguments.launchesSource(command)) {
      return JvmArguments.sourceOf(command);
    }
    // Only the command line knows where a path with spaces ends.
    return commandLine.main().startsWith(first) ? commandLine.main() : first;
  }

  /** The Java version, or an empty string. */
  public String version() {
    String library = mapped("/libjvm.so").orElse("");
    if (counters.containsKey("java.property.java.version")) {
      return counters.get("java.property.java.version");
    } else if (OLD_LAYOUT.matcher(library).find()) {
      return "1.8";
    }
    return reach(library.substring(0, Math.max(0, library.lastIndexOf("/lib/"))))
        .map(JdkRelease::versionOf)
        .orElse("");
  }

  Path socket() throws IOException {
    return process.temporary().resolve(".java_pid" + process.innerPid());
  }

  /** Whether SIGQUIT goes to the JVM's own handler, and so cannot end the process. */
  boolean maySignal() {
    return process.catchesQuit() && process.hasThread("Signal Dispatch");
  }

  /** Whether it is known that attaching is not disabled. */
  boolean saysAttachable() {
    return counters.getOrDefault("sun.rt.jvmCapabilities", "").startsWith("1");
  }

  /** Why it cannot be attached to, with the remedy. */
  public Optional<String> obstacle() throws IOException {
    Optional<String> why = processObstacle();
    return why.isPresent() ? why : jvmObstacle();
  }

  private Optional<String> processObstacle() {
    LinuxProcess self = LinuxProcess.self();
    if (!process.isAlive()) {
      return Optional.of("there is no such process; 'hotline ps' lists the JVMs");
    } else if (!process.owningPid().equals(Long.toString(pid()))) {
      return Optional.of("it is a thread; attach to its process, " + process.owningPid());
    } else if (!isJvm()) {
      return Optional.of(
          "it is not a JVM, but " + process.name() + "; 'hotline ps' lists the JVMs");
    } else if (!self.uid().equals(ROOT) && !self.uid().equals(process.uid())) {
      return Optional.of("it belongs to " + user() + "; run Hotline as that user, or as root");
    } else if (!self.uid().equals(ROOT) && !self.gid().equals(process.gid())) {
      return Optional.of(
          "it runs in group " + process.gid() + "; run Hotline in that group, or as root");
    } else if (mapped.isEmpty()) {
      return Optional.of("the system hides it from us; run Hotline as root, with CAP_SYS_PTRACE");
    } else if (process.isStopped()) {
      return Optional.of("it is stopped; resume it with 'kill -CONT " + pid() + "'");
    }
    return Optional.empty();
  }

  private Optional<String> jvmObstacle() throws IOException {
    List<String> flags = flags();
    Matcher feature = Pattern.compile("(?:1\\.)?(\\d{1,4})").matcher(version());
    if (mapped("/libj9vm").isPresent()) {
      return Optional.of("it runs on OpenJ9; run it on a HotSpot JVM");
    } else if (feature.lookingAt() && Integer.parseInt(feature.group(1)) < OLDEST_JDK) {
      return Optional.of("it runs on JDK " + feature.group(1) + "; run it on JDK 11 or later");
    } else if (counters.getOrDefault("sun.rt.jvmCapabilities", "").startsWith("0")
        || JvmArguments.flag(flags, "DisableAttachMechanism").orElse(false)) {
      return Optional.of(
          "attaching is disabled; restart it without -XX:+DisableAttachMechanism, " + RESTART);
    } else if (!JvmArguments.flag(flags, "EnableDynamicAgentLoading").orElse(true)) {
      return Optional.of(noDynamicAgents());
    } else if (Files.exists(socket(), NOFOLLOW_LINKS) || maySignal()) {
      return Optional.empty();
    } else if (flags.contains("-Xrs")
        || JvmArguments.flag(flags, "ReduceSignalUsage").orElse(false)) {
      return Optional.of(
          "it runs with -Xrs and its attach socket is gone; restart it without -Xrs, " + RESTART);
    }
    return Optional.of(
        "it does not handle the attach signal; try again once it has started, or restart it"
            + " without -Xrs");
  }

  static String noDynamicAgents() {
    return "dynamic agents are disabled; restart it with -XX:+EnableDynamicAgentLoading, "
        + RESTART;
  }

  /** In the order in which they override each other. The counters have those of files too. */
  private List<String> flags() {
    String counted = counters.get("java.rt.vmArgs");
    String all =
        counted != null && counted.length() < PerfData.LONGEST_STRING
            ? counters.getOrDefault("java.rt.vmFlags", "") + " " + counted
            : String.join(
                " ",
                process.variable("JAVA_TOOL_OPTIONS"),
                process.variable("JDK_JAVA_OPTIONS"),
                String.join(" ", commandLine.flags()),
                process.variable("_JAVA_OPTIONS"));
    return List.of(all.split("\\s+"));
  }

  /** The line for an attach that failed. */
  public IOException refusal(String why) {
    return new ExplainedException("cannot attach to " + pid() + ": " + why);
  }
}
