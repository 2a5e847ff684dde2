package dev.hotline.agent.sampler;

import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import java.io.IOException;
import java.util.List;

/**
 * An engine at work. One thread at a time drives it, and its samples bear {@link System#nanoTime}
 * times.
 */
public interface Sampler {
  /** What it knows of how it samples one of its events. Any thread may ask. */
  Run facts(Event event);

  /** Whether it could start one of the events that it was asked for. */
  default boolean samples(Event event) {
    return true;
  }

  /** For before the first {@link #poll}. From now on its own threads may write to the listener. */
  default void begin(SampleListener listener) {}

  /**
   * How often {@link #poll} is due. One that keeps its samples gives its request's time between
   * drains. One that asks for less gets a thread to itself beside other samplers.
   */
  long pollNanos();

  /** Moves the samples that have been taken since the last call into the listener. */
  void poll(SampleListener listener) throws IOException;

  /** Hears that methods may have new bytecode, and so other lines than it has read for them. */
  default void forgetLines(SampleListener listener) throws IOException {}

  /** Stops sampling, moves the last samples into the listener and frees what it holds. */
  void stop(SampleListener listener) throws IOException;

  /** Whether it has to stop before the others of its recording, which it can do at once. */
  default boolean stopsFirst() {
    return false;
  }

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

  /** The time for which the sampling of an event has been off so far. Any thread may ask. */
  default long gapNanos(Event event) {
    return 0;
  }

  /** The CPU time of the process that the samples so far are of, or 0 if it cannot tell. */
  default long cpuNanos() {
    return 0;
  }
}
