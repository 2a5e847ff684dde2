package dev.hotline.cli.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hotline.util.JdkRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A JVM as {@code /proc} shows it, which may be in a container or, for root, another user's. */
final class LinuxJvm extends TargetJvm {
  private static final String ROOT = "0";

  // Up to JDK 8 the library lay in a directory for its architecture.
  private static final Pattern OLD_LAYOUT = Pattern.compile("/lib/\\w+/(server|client)/libjvm");

  private final LinuxProcess process;
  private final List<String> mapped;
  private final Map<String, String> counters;
  private final JavaCommandLine commandLine;

  LinuxJvm(long pid) {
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

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public String user() {
    return process.userName();
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  /** Where we may not look into the process, its name has to tell. */
  @Override
  public boolean isJvm() {
    return mapped.isEmpty() ? process.name().equals("java") : mapped("/libjvm.so").isPresent();
  }

  @Override
  public boolean isStarting() {
    return process.name().equals("java") && !maySignal();
  }

  @Override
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

  @Override
  public ChannelDirectory openChannel(List<String> entries) throws IOException {
    return new HandedDirectory(process, entries);
  }

  @Override
  public AttachPort connect() throws IOException {
    return AttachSocket.open(this);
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

  @Override
  Map<String, String> counters() {
    return counters;
  }

  @Override
  JavaCommandLine commandLine() {
    return commandLine;
  }

  @Override
  String flagsFromSystem() {
    return String.join(
        " ",
        process.variable("JAVA_TOOL_OPTIONS"),
        process.variable("JDK_JAVA_OPTIONS"),
        String.join(" ", commandLine.flags()),
        process.variable("_JAVA_OPTIONS"));
  }

  @Override
  Optional<String> processObstacle() {
    LinuxProcess self = LinuxProcess.self();
    if (!process.isAlive()) {
      return Optional.of(GONE);
    } else if (!process.owningPid().equals(Long.toString(pid()))) {
      return Optional.of("it is a thread; attach to its process, " + process.owningPid());
    } else if (!isJvm()) {
      return Optional.of(notAJvm(process.name()));
    } else if (!self.uid().equals(ROOT) && !self.uid().equals(process.uid())) {
      return Optional.of("it belongs to " + user() + "; run Hotline as that user, or as root");
    } else if (!self.uid().equals(ROOT) && !self.gid().equals(process.gid())) {
      return Optional.of(
          "it runs in group " + process.gid() + "; run Hotline in that group, or as root");
    } else if (mapped.isEmpty()) {
      return Optional.of("the system hides it from us; run Hotline as root, with CAP_SYS_PTRACE");
    } else if (process.isStopped()) {
      return Optional.of(stopped());
    }
    return mapped("/libj9vm").map(library -> "it runs on OpenJ9; run it on a HotSpot JVM");
  }

  @Override
  Optional<String> deafness(List<String> flags) throws IOException {
    if (Files.exists(socket(), NOFOLLOW_LINKS) || maySignal()) {
      return Optional.empty();
    }
    return Optional.of(
        reducedSignals(flags)
            .orElse(
                "it does not handle the attach signal; try again once it has started, or restart"
                    + " it without -Xrs"));
  }
}
