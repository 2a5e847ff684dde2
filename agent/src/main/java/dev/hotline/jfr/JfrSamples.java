package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Frame;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.SampleSink;
import dev.hotline.format.StackTree;
import dev.hotline.format.Sum;
import dev.hotline.format.ThreadRole;
import dev.hotline.format.WindowBuilder;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one event from the chunks of one recording, in their order. */
public final class JfrSamples {
  // Three days of waiting for one lock. More is damage, and could overflow a sum.
  private static final long MAX_WEIGHT = 1L << 48;

  private static final int SAMPLES_PER_STEP = 1 << 15;

  private final Event event;
  private final Source source;
  private long wallNanos;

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
   * @return the samples that were due and not taken, as far as the chunk shows
   */
  public long read(JfrChunk chunk, long startNanos, SampleSink sink) throws FormatException {
    return read(chunk, new Resolver(chunk, startNanos, sink, null, nanos -> {}));
  }

  /**
   * The same into a window whose clock is the chunk's, which is faster for a large chunk.
   *
   * @param reached hears the time of a sample now and then
   */
  public long read(JfrChunk chunk, WindowBuilder window, LongConsumer reached)
      throws FormatException {
    return read(chunk, new Resolver(chunk, chunk.startNanos(), window, window, reached));
  }

  private long read(JfrChunk chunk, Resolver resolver) throws FormatException {
    if (event != Event.WALL) {
      readRaw(chunk, resolver);
      return event == Event.CPU ? chunk.lost() : 0;
    }
    Run facts = chunk.facts(event);
    wallNanos = facts.has(Fact.INTERVAL_NANOS) ? facts.number(Fact.INTERVAL_NANOS) : wallNanos;
    WallRounds rounds = new WallRounds((double) wallNanos / chunk.nanosPerTick());
    readRaw(
        chunk,
        (ticks, thread, stack, weight, waiting) -> {
          rounds.add(thread, ticks, weight);
          resolver.accept(ticks, thread, stack, weight, waiting);
        });
    return rounds.missed(resolver.kept);
  }

  private void readRaw(JfrChunk chunk, RawSink sink) throws FormatException {
    try {
      source.read(chunk, sink);
    } catch (RuntimeException e) {
      throw JfrChunk.damaged(e);
    }
  }

  private static String threadName(JfrChunk chunk, long id) {
    String name = chunk.pools().thread(id);
    // Names are taken when a chunk ends, and the launcher renames this thread when main returns.
    return name.equals("DestroyJavaVM") ? "main" : name;
  }

  /** Looks up a sample's time, thread and stack, and passes it on if it is wanted. */
  private final class Resolver implements RawSink {
    private final JfrChunk chunk;
    private final long startNanos;
    private final SampleSink sink;
    private final @Nullable WindowBuilder window;
    private final JfrStacks stacks;
    private final WaitingStacks waits = new WaitingStacks();
    private final LongConsumer reached;
    private long kept;
    private int passed;

    Resolver(
        JfrChunk chunk,
        long startNanos,
        SampleSink sink,
        @Nullable WindowBuilder window,
        LongConsumer reached) {
      this.reached = reached;
      this.window = window;
      this.chunk = chunk;
      this.startNanos = startNanos;
      this.sink = sink;
      JfrFrames frames =
          new JfrFrames(chunk.pools(), event.isTimed() || !chunk.isFromAsyncProfiler());
      this.stacks =
          new JfrStacks(chunk, frames, window == null ? new StackTree.Builder() : window.stacks());
    }

    @Override
    public void accept(long ticks, long threadId, long stackId, long weight, boolean waiting) {
      String thread = threadName(chunk, threadId);
      // The agent's CPU time is taken from the program. Its waits and its garbage are not.
      boolean ours = event != Event.CPU && ThreadRole.of(thread) == ThreadRole.AGENT;
      if (ours || weight <= 0 || weight >= MAX_WEIGHT) {
        return;
      }
      JfrStacks.Stack stack = stacks.get(stackId);
      long nanos = startNanos + chunk.nanosUntil(ticks);
      if (waiting) {
        Frame[] frames = waits.marked(stack.frames());
        if (frames.length == 0) {
          return;
        }
        sink.accept(nanos, event, thread, frames, weight, Sum.NONE);
      } else if (window != null) {
        window.accept(nanos, event, thread, stack.id(), weight, stack.address());
      } else {
        sink.accept(nanos, event, thread, stack.frames(), weight, stack.address());
      }
      kept += weight;
      if (++passed % SAMPLES_PER_STEP == 0) {
        reached.accept(nanos);
      }
    }
  }
}
