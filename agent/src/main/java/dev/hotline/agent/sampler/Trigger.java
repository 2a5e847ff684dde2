package dev.hotline.agent.sampler;

import dev.hotline.format.Run;
import java.util.List;

/** What makes async-profiler take a sample. */
interface Trigger {
  /** The options that async-profiler is started with. */
  String event();

  /** Any thread may ask. */
  Run facts();

  /**
   * For when async-profiler has first started.
   *
   * @throws IllegalStateException with the reason, if it cannot
   */
  default void start() {}

  /** For before each drain. Returns true if {@link #event} has changed. */
  boolean review(List<String> warnings);

  /** For before async-profiler stops for good. */
  void stop(List<String> warnings);

  /** Whether it can send its samples to an {@link SpareProfiler}. */
  default boolean canAim() {
    return false;
  }

  /** The CPU time of the process that the samples so far are of, or 0 if it cannot tell. */
  default long cpuNanos() {
    return 0;
  }
}
