package dev.hotline.agent.listener;

import dev.hotline.format.Chunk;
import dev.hotline.format.CodeMap;
import dev.hotline.format.Event;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** An engine's own record of some samples, whose stacks the listener has had only the tops of. */
public final class Batch {
  /** Stands beside the tops of stacks whose batch has not ended yet. */
  public static final Batch TO_COME = new Batch(Map.of(), 0, 0, 0, List.of(), List.of());

  private final Map<Event, Long> intervals;
  private final long startNanos;
  private final long samples;
  private final long unplaced;
  private final Collection<String> classNames;
  private final List<byte[]> parts;

  /** Takes what a {@link Chunk} has, but with a {@link System#nanoTime} for its start. */
  public Batch(
      Map<Event, Long> intervals,
      long startNanos,
      long samples,
      long unplaced,
      Collection<String> classNames,
      List<byte[]> parts) {
    this.intervals = intervals;
    this.startNanos = startNanos;
    this.samples = samples;
    this.unplaced = unplaced;
    this.classNames = classNames;
    this.parts = parts;
  }

  public boolean isToCome() {
    return intervals.isEmpty();
  }

  public long samples() {
    return samples;
  }

  /** More samples, which have no stack and pass the listener by. */
  public long unplaced() {
    return unplaced;
  }

  /** Those of all its frames. */
  public Collection<String> classNames() {
    return classNames;
  }

  public Chunk toChunk(long recordingStartNanos, CodeMap code) {
    return new Chunk(intervals, startNanos - recordingStartNanos, code, parts);
  }
}
