package dev.hotline.agent.sampler;

import dev.hotline.agent.host.BundledLibrary;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.TempDirectory;
import dev.hotline.util.Platform;
import java.io.IOException;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/**
 * This agent's copy of async-profiler. A copy that another build of Hotline has left in the process
 * is idle, and stays out of its way.
 */
final class AsyncLibrary {
  static final int SIGPROF = 27;
  static final int MAIN = 0;
  static final int SPARE = 1;

  private static final String NAME = "libasyncProfiler.so";
  // Linux never sends it.
  private static final int SIGSTKFLT = 16;
  // For wall time, which would otherwise share the signal that is given for CPU time.
  private static final int SIGVTALRM = 26;

  // A native library stays for the JVM's life.
  private static AsyncSampler.@Nullable Commands loaded;
  private static AsyncSampler.@Nullable Commands spare;
  private static String signalOption = "";

  private AsyncLibrary() {}

  /**
   * Loads it, unless it is loaded.
   *
   * @throws IOException with the reason, if it cannot be used
   */
  static synchronized AsyncSampler.Commands open(Machine machine) throws IOException {
    boolean any = machine.hasMapped("asyncProfiler", line -> true);
    if (any && hasRival(machine)) {
      throw new IOException("the program has its own async-profiler, which a second would break");
    }
    if (loaded == null) {
      if (preferredSignal() == SIGSTKFLT && (any || !machine.catches(SIGSTKFLT))) {
        signalOption = ",signal=" + SIGSTKFLT + "/" + SIGVTALRM;
      }
      loaded = BundledLibrary.load(NAME, AsyncLibrary::load);
    }
    return loaded;
  }

  /** Only our own library can take its hooks out afterwards. */
  private static AsyncSampler.Commands load(String path) {
    if (Jvmti.isLoaded()) {
      return host(MAIN, path);
    }
    return AsyncProfiler.getInstance(path)::execute;
  }

  /** A second copy, which needs our own library. */
  static synchronized AsyncSampler.Commands spare() throws IOException {
    if (spare == null) {
      spare = BundledLibrary.load(NAME, path -> host(SPARE, path));
    }
    return spare;
  }

  private static AsyncSampler.Commands host(int copy, String path) {
    Jvmti.loadProfiler(copy, path);
    return command -> Jvmti.runProfiler(copy, command);
  }

  /**
   * A handler stays, and from JDK 25 the Flight Recorder samples CPU time only if SIGPROF has none.
   */
  static int preferredSignal() {
    return Runtime.version().feature() >= 25 && Platform.current().os() == Platform.Os.LINUX
        ? SIGSTKFLT
        : SIGPROF;
  }

  /** What chooses the signal for async-profiler's own timers. */
  static synchronized String signalOption() {
    return signalOption;
  }

  /** Whether the program has loaded an async-profiler of its own. */
  static boolean hasRival(Machine machine) {
    return machine.hasMapped(
        "asyncProfiler",
        line -> !(line.contains("/" + TempDirectory.PREFIX) && line.endsWith(NAME + " (deleted)")));
  }
}
