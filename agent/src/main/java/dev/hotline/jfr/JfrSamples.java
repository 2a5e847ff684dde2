package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.SampleSink;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Continuations;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.OwnMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one event from the chunks of one recording, in their order. */
public final class JfrSamples {
  // Three days of waiting for one lock. More is damage, and could overflow a sum.
  private static final long MAX_WEIGHT = 1L << 48;

  private static final int SAMPLES_PER_STEP = 1 << 15;

  private final Event event;
  private final SampleSource source;
  private final boolean leavesVirtual;
  private long wallNanos;

  public JfrSamples(Event event) {
    this(event, 0, new Run());
  }

  /**
   * For the agent's own chunks.
   *
   * @param interval the bytes or nanoseconds between samples, for chunks that do not tell
   * @param facts those of the event, which say what the agent has sampled by other means
   */
  public JfrSamples(Event event, long interval, Run facts) {
    this.leavesVirtual = event == Event.LOCK && facts.has(Fact.PICKS_VIRTUAL);
    this.event = event;
    this.source = sourceOf(event, interval, facts);
  }

  private static SampleSource sourceOf(Event event, long interval, Run facts) {
    switch (event) {
      case WALL:
        return new WallSource();
      case ALLOC:
        return new AllocationSource(interval);
      case LOCK:
        return new LockSource(interval, facts.number(Fact.LONG_WAIT_NANOS));
      case LIVE:
        return (chunk, sink) -> {};
      default:
        return new CpuSource();
    }
  }

  public Event event() {
    return event;
  }

  /** What the samples so far have shown of their engine. */
  public Run facts() {
    return source.facts();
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
    return read(chunk, new Resolver(chunk, startNanos, sink, Depth.WHOLE, nanos -> {}));
  }

  /**
   * The same with only the top of each stack: the Java frames of the code that was running, under a
   * nameless frame if the thread was in other code.
   */
  public long skim(JfrChunk chunk, long startNanos, SampleSink sink) throws FormatException {
    return read(chunk, new Resolver(chunk, startNanos, sink, Depth.TOP, nanos -> {}));
  }

  /**
   * The same with whole stacks into a window, which is faster for a large chunk.
   *
   * @param reached hears the time of a sample now and then
   */
  public long read(JfrChunk chunk, long startNanos, WindowBuilder window, LongConsumer reached)
      throws FormatException {
    return read(chunk, new Resolver(chunk, startNanos, window, Depth.WHOLE, reached));
  }

  /** The same for a chunk of the agent's, with what its ticker has noted of CPU time. */
  void read(JfrChunk chunk, long startNanos, WindowBuilder window, @Nullable TickerNotes notes)
      throws FormatException {
    Resolver resolver = new Resolver(chunk, startNanos, window, Depth.WHOLE, nanos -> {});
    if (notes == null) {
      read(chunk, resolver);
      return;
    }
    try {
      notes.read(chunk);
    } catch (RuntimeException e) {
      throw JfrChunk.damaged(e);
    }
    resolver.noted = new NotedSamples(notes, resolver.stacks, window);
    read(chunk, resolver);
    for (TickerNotes.Unplaced time : notes.unplaced()) {
      notes
          .load()
          .spread(
              time.samples,
              time.isRemainder ? 0 : startNanos,
              startNanos + chunk.nanosUntil(time.ticks),
              (nanos, samples) -> window.acceptUnplaced(nanos, time.thread, time.mark, samples));
    }
  }

  private long read(JfrChunk chunk, Resolver resolver) throws FormatException {
    // Datadog's wall clock takes a few threads at a time, so no round of it is missing.
    if (event != Event.WALL || Datadog.hasWritten(chunk)) {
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
      if (Datadog.hasWritten(chunk) && event != Event.LIVE) {
        Datadog.read(chunk, event, sink);
      } else {
        source.read(chunk, sink);
      }
    } catch (RuntimeException e) {
      throw JfrChunk.damaged(e);
    }
  }

  static String threadName(JfrChunk chunk, long id) {
    String name = chunk.pools().thread(id);
    // Names are taken when a chunk ends, and the launcher renames this thread when main returns.
    return name.equals("DestroyJavaVM") ? "main" : name;
  }

  private enum Depth {
    TOP,
    WHOLE
  }

  /** Looks up a sample's time, thread and stack, and passes it on if it is wanted. */
  private final class Resolver implements RawSink {
    private final JfrChunk chunk;
    private final long startNanos;
    private final SampleSink sink;
    private final @Nullable WindowBuilder window;
    private final Depth depth;
    private final JfrStacks stacks;
    private final WaitingStacks waits = new WaitingStacks();
    private final LongConsumer reached;
    private final Map<String, ThreadRole> roles = new OwnMap<>();
    private final Map<String, Frame> classMarks = new OwnMap<>();
    private @Nullable Frame classMark;
    private @Nullable NotedSamples noted;
    private long lastThreadId;
    private @Nullable String thread;
    private ThreadRole role = ThreadRole.PROGRAM;
    private long kept;
    private int passed;

    Resolver(JfrChunk chunk, long startNanos, SampleSink sink, Depth depth, LongConsumer reached) {
      this.depth = depth;
      this.reached = reached;
      this.window = sink instanceof WindowBuilder ? (WindowBuilder) sink : null;
      this.chunk = chunk;
      this.startNanos = startNanos;
      this.sink = sink;
      JfrFrames frames =
          new JfrFrames(chunk.pools(), event.isTimed() || !chunk.isFromAsyncProfiler());
      this.stacks =
          new JfrStacks(chunk, frames, window == null ? new StackTree.Builder() : window.stacks());
    }

    @Override
    public void acceptObject(long ticks, long threadId, long stackId, long bytes, long type) {
      String name = depth == Depth.TOP ? "" : chunk.pools().className(type);
      classMark = name.isEmpty() ? null : classMarks.computeIfAbsent(name, Allocated::markOf);
      accept(ticks, threadId, stackId, bytes, false);
    }

    @Override
    public void accept(long ticks, long threadId, long stackId, long weight, boolean asleep) {
      if (threadId != lastThreadId || thread == null) {
        lastThreadId = threadId;
        thread = threadName(chunk, threadId);
        role = roles.computeIfAbsent(thread, ThreadRole::of);
      }
      // The agent's CPU time is taken from the program. Its waits and its garbage are not.
      boolean ours = event != Event.CPU && role == ThreadRole.AGENT;
      if (ours || weight <= 0 || weight >= MAX_WEIGHT) {
        return;
      }
      boolean waiting =
          asleep || (event == Event.WALL && waits.isInWait(stacks.get(stackId).frames()));
      // These threads run no Java code that a view shows.
      boolean unseen = depth == Depth.TOP && role != ThreadRole.PROGRAM && role != ThreadRole.JVM;
      JfrStacks.Stack stack = unseen && !waiting ? stacks.empty() : stacks.get(stackId);
      if (NotedSamples.isOfCallers(stack) || (leavesVirtual && isVirtual(threadId, stack))) {
        return;
      }
      long nanos = startNanos + chunk.nanosUntil(ticks);
      if (waiting) {
        Frame[] frames = waits.marked(stack.frames());
        if (frames.length == 0) {
          return;
        }
        sink.accept(nanos, event, thread, frames, weight, Sum.NONE);
      } else if (noted != null) {
        noted.accept(ticks, nanos, threadId, thread, stack);
      } else if (window != null) {
        StackTree.Builder tree = window.stacks();
        int id = classMark == null ? stack.id() : tree.push(stack.id(), tree.frameId(classMark));
        window.accept(nanos, event, thread, id, weight, stack.address());
      } else if (classMark != null) {
        Frame[] frames = Marks.onTop(classMark, stack.frames());
        sink.accept(nanos, event, thread, frames, weight, stack.address());
      } else {
        sink.accept(
            nanos,
            event,
            thread,
            depth == Depth.TOP ? stack.top() : stack.frames(),
            weight,
            stack.address());
      }
      kept += weight;
      if (++passed % SAMPLES_PER_STEP == 0) {
        reached.accept(nanos);
      }
    }

    /** The JDK names the thread itself, and async-profiler its carrier. */
    private boolean isVirtual(long threadId, JfrStacks.Stack stack) {
      return chunk.isFromAsyncProfiler()
          ? Continuations.isOfVirtualThread(stack.frames())
          : chunk.pools().isVirtualThread(threadId);
    }
  }
}
