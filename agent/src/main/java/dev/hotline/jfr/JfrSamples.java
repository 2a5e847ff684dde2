package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Frame;
import dev.hotline.format.SampleSink;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import one.jfr.JfrReader;

/** Reads one event from the chunks of one recording, in their order. */
public final class JfrSamples {
  // Three days of waiting for one lock. More is damage, and could overflow a sum.
  private static final long MAX_WEIGHT = 1L << 48;

  private final Event event;
  private final Source source;

  public JfrSamples(Event event) {
    this.event = event;
    this.source = sourceOf(event);
  }

  private static Source sourceOf(Event event) {
    switch (event) {
      case WALL:
        return new WallSource();
      case ALLOC:
        return new AllocationSource();
      case LOCK:
        return new LockSource();
      default:
        return new CpuSource();
    }
  }

  /** Whether a chunk has any sample of an event. */
  public static boolean occur(Event event, JfrChunk chunk) throws FormatException {
    boolean[] found = {false};
    new JfrSamples(event)
        .readRaw(chunk, (ticks, thread, stack, weight, waiting) -> found[0] = true);
    return found[0];
  }

  /**
   * Gives a chunk's samples to a sink, but for those of idle threads.
   *
   * @param startNanos when the chunk began, on the sink's clock
   */
  public void read(JfrChunk chunk, long startNanos, SampleSink sink) throws FormatException {
    JfrReader reader = chunk.reader();
    JfrStacks stacks = new JfrStacks(reader, event.isTimed() || !chunk.isFromAsyncProfiler());
    WaitingStacks waits = new WaitingStacks();
    readRaw(
        chunk,
        (ticks, threadId, stackId, weight, waiting) -> {
          long nanos = startNanos + (long) ((ticks - reader.chunkStartTicks) * reader.nanosPerTick);
          String thread = threadName(reader, threadId);
          JfrStacks.Stack stack = stacks.get(stackId);
          if (waiting) {
            Frame[] marked = waits.marked(stack.frames());
            if (marked.length > 0 && !thread.startsWith(ThreadRole.AGENT_PREFIX)) {
              sink.accept(nanos, event, thread, marked, weight, Sum.NONE);
            }
          } else if (weight > 0 && weight < MAX_WEIGHT) {
            sink.accept(nanos, event, thread, stack.frames(), weight, stack.address());
          }
        });
  }

  private void readRaw(JfrChunk chunk, RawSink sink) throws FormatException {
    try {
      source.read(chunk, sink);
    } catch (RuntimeException | OutOfMemoryError e) {
      throw JfrChunk.damaged(e);
    }
  }

  private static String threadName(JfrReader reader, long id) {
    String name = reader.threads.get(id);
    if (name == null) {
      return "";
    }
    // Names are taken when a chunk ends, and the launcher renames this thread when main returns.
    return name.equals("DestroyJavaVM") ? "main" : name;
  }
}
