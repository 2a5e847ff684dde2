package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import java.nio.file.Path;

/**
 * The signal with which async-profiler samples CPU time. It keeps its handler for the JVM's life,
 * and from JDK 25 the Flight Recorder's sampler of CPU time works only if SIGPROF has none.
 */
final class CpuSignal {
  static final int SIGPROF = 27;
  // Linux never sends it.
  private static final int SIGSTKFLT = 16;

  /** Chosen before the first start, after which the handler is our own. */
  static final String OPTION =
      Runtime.version().feature() >= 25
              && Machine.isLinux()
              && !new Machine(Path.of("/")).catches(SIGSTKFLT)
          ? ",signal=" + SIGSTKFLT
          : "";

  private CpuSignal() {}
}
