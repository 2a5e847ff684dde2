package dev.hotline.agent.sampler;

import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Run;
import java.io.IOException;
import java.util.List;

/**
 * An engine at work. One thread at a time drives it, and its samples bear {@link System#nanoTime}
 * times.
 */
public interface Sampler {
  /** The engine, the event and the interval in use. */
  Run facts();

  /** How often {@link #poll} is due. */
  long pollNanos();

  /** Moves the samples that have been taken since the last call into the listener. */
  void poll(SampleListener listener) throws IOException;

  /** Hears that methods may have new bytecode, and so other lines than it has read for them. */
  default void forgetLines(SampleListener listener) throws IOException {}

  /** Stops sampling, moves the last samples into the listener and frees what it holds. */
  void stop(SampleListener listener) throws IOException;

  /** What has gone wrong so far without stopping it, each with the remedy. */
  default List<String> warnings() {
    return List.of();
  }

  /**
   * Whether the listener gets only the tops of its stacks, and then a batch that has them whole.
   */
  default boolean writesBatches() {
    return false;
  }

  /** Whether its engine has the JIT keep debug records between safepoints. */
  default boolean keepsDebugRecords() {
    return false;
  }

  /** The time for which sampling has been off so far. Any thread may ask. */
  default long gapNanos() {
    return 0;
  }

  /** The CPU time of the process that the samples so far are of, or 0 if it cannot tell. */
  default long cpuNanos() {
    return 0;
  }
}
