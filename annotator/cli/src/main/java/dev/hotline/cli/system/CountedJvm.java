package dev.hotline.cli.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A JVM of our own user, known by its file of performance counters. Without {@code /proc}, nothing
 * else shows that a process is HotSpot and ready for an attach.
 */
final class CountedJvm extends TargetJvm {
  // It is 0 until the JVM has started, and so handles its signals.
  private static final String BEGIN_MILLIS = "sun.rt.createVmBeginTime";

  private final long pid;
  private final Path temporary;
  private final boolean needsSignal;
  private final Optional<ProcessHandle> handle;
  private final Optional<ProcessHandle.Info> info;
  private final Map<String, String> counters;

  private CountedJvm(long pid, Path temporary, boolean needsSignal) {
    this.pid = pid;
    this.temporary = temporary;
    this.needsSignal = needsSignal;
    this.handle = ProcessHandle.of(pid);
    this.info = handle.flatMap(CountedJvm::infoOf);
    Map<String, String> found =
        PerfData.read(
            temporary.resolve("hsperfdata_" + System.getProperty("user.name") + "/" + pid));
    // A JVM that was killed leaves its file, and its id goes to some later process.
    long begin = Long.parseLong(found.getOrDefault(BEGIN_MILLIS, "0"));
    boolean isItsOwn =
        info.flatMap(ProcessHandle.Info::startInstant)
            .filter(start -> start.toEpochMilli() <= begin)
            .isPresent();
    this.counters = isItsOwn ? found : Map.of();
  }

  /** On macOS, asking fails for a process that starts or exits just then (JDK-8276651). */
  static Optional<ProcessHandle.Info> infoOf(ProcessHandle process) {
    try {
      return Optional.of(process.info());
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  /**
   * One that opens its attach socket when it gets SIGQUIT.
   *
   * @param temporary where HotSpot keeps its files
   */
  static CountedJvm signalled(long pid, Path temporary) {
    return new CountedJvm(pid, temporary, true);
  }

  /** One that listens from its start, as on Windows. */
  static CountedJvm listening(long pid, Path temporary) {
    return new CountedJvm(pid, temporary, false);
  }

  @Override
  public long pid() {
    return pid;
  }

  /** Without the domain that Windows puts before it. */
  @Override
  public String user() {
    return info.flatMap(ProcessHandle.Info::user).orElse("?").replaceFirst(".*\\\\", "");
  }

  @Override
  public boolean isAlive() {
    return handle.filter(ProcessHandle::isAlive).isPresent();
  }

  private String name() {
    return info.flatMap(ProcessHandle.Info::command).orElse("").replaceFirst("(?s).*[/\\\\]", "");
  }

  @Override
  public boolean isJvm() {
    return !counters.isEmpty() || name().matches("(?i)javaw?(\\.exe)?");
  }

  @Override
  public boolean isStarting() {
    return isJvm() && counters.isEmpty();
  }

  @Override
  public String version() {
    return counters.getOrDefault("java.property.java.version", "");
  }

  @Override
  public ChannelDirectory openChannel(List<String> entries) throws IOException {
    return new OwnDirectory(temporary, pid);
  }

  @Override
  public AttachPort connect() throws IOException {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new ExplainedException(
          "the Java that runs Hotline lacks the module jdk.attach; set JAVA_HOME to a whole JDK");
    }
    // We may have waited for another command since we looked.
    Optional<String> obstacle = new CountedJvm(pid, temporary, needsSignal).obstacle();
    if (obstacle.isPresent() || !isAlive()) {
      throw new ExplainedException(obstacle.orElse(GONE));
    }
    return new JdkAttach(pid, temporary);
  }

  @Override
  Map<String, String> counters() {
    return counters;
  }

  /** Windows shows no arguments, but a jar that is started is also the whole class path. */
  @Override
  JavaCommandLine commandLine() {
    Optional<String[]> arguments = info.flatMap(ProcessHandle.Info::arguments);
    if (arguments.isPresent()) {
      return JavaCommandLine.parse(
          Stream.concat(Stream.of(name()), Stream.of(arguments.get())).toList());
    }
    String classPath = counters.getOrDefault("java.property.java.class.path", "");
    boolean isJar = counters.getOrDefault("sun.rt.javaCommand", "").startsWith(classPath);
    return new JavaCommandLine(List.of(), isJar ? classPath : "");
  }

  @Override
  String flagsFromSystem() {
    return counters.getOrDefault("java.rt.vmArgs", "")
        + " "
        + String.join(" ", commandLine().flags());
  }

  @Override
  Optional<String> processObstacle() {
    Optional<String> owner = info.flatMap(ProcessHandle.Info::user);
    if (!isAlive()) {
      return Optional.of(GONE);
    } else if (!isJvm() && !name().isEmpty()) {
      return Optional.of(notAJvm(name()));
    } else if (!owner.equals(ProcessHandle.current().info().user())) {
      return Optional.of(
          "it belongs to " + owner.orElse("another user") + "; run Hotline as that user");
    } else if (counters.isEmpty()) {
      return Optional.of(
          "it shows no counters of HotSpot's, by which to tell that attaching is safe; restart it"
              + " on HotSpot without -XX:-UsePerfData and -XX:+PerfDisableSharedMem, "
              + RESTART);
    }
    return needsSignal && MacOs.stateOf(pid).startsWith("T")
        ? Optional.of(stopped())
        : Optional.empty();
  }

  @Override
  Optional<String> deafness(List<String> flags) {
    return needsSignal && !Files.exists(temporary.resolve(".java_pid" + pid), NOFOLLOW_LINKS)
        ? reducedSignals(flags)
        : Optional.empty();
  }
}
