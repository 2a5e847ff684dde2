package dev.hotline.agent.listener;

import dev.hotline.format.Chunk;
import dev.hotline.format.CodeMap;
import dev.hotline.format.Event;
import java.util.Collection;
import java.util.List;

/** An engine's own record of some samples, whose stacks the listener has had only the tops of. */
public final class Batch {
  private final Event event;
  private final long interval;
  private final long startNanos;
  private final long samples;
  private final long unplaced;
  private final Collection<String> classNames;
  private final List<byte[]> parts;

  /** Takes what a {@link Chunk} has, but with a {@link System#nanoTime} for its start. */
  public Batch(
      Event event,
      long interval,
      long startNanos,
      long samples,
      long unplaced,
      Collection<String> classNames,
      List<byte[]> parts) {
    this.event = event;
    this.interval = interval;
    this.startNanos = startNanos;
    this.samples = samples;
    this.unplaced = unplaced;
    this.classNames = classNames;
    this.parts = parts;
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
    return new Chunk(event, interval, startNanos - recordingStartNanos, code, parts);
  }
}
