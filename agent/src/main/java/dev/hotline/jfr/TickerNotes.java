package dev.hotline.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the native library's ticker says about the samples of one recording, chunk by chunk. */
final class TickerNotes {
  private static final String EVENT = "profiler.UserEvent";

  private static final int IN_KERNEL = 1;
  private static final int AFTER_SLEEP = 2;
  private static final int IN_STEP = 4;
  private static final int UNPLACED = 8;
  private static final int VIRTUAL = 16;
  private static final int WIDE_NAME = 32;

  // In the place of a thread's id.
  private static final int ALL_THREADS = -1;
  // A day at the shortest interval. More is damage.
  private static final long MOST_UNPLACED = 1L << 30;

  private final Map<Long, TreeMap<Long, Span>> spans = new HashMap<>();
  private final List<Unplaced> unplaced = new ArrayList<>();
  private final Set<Long> inStep = new HashSet<>();
  private final TickAliasing aliasing = new TickAliasing();
  private final LoadCurve load = new LoadCurve();
  private @Nullable WallWakeUps wakeUps;

  /** Samples that have no stack. */
  static final class Unplaced {
    final long ticks;
    final String thread;
    final Frame mark;
    final long samples;

    /** Whether they are what all threads were still owed at the end, from the whole recording. */
    final boolean isRemainder;

    Unplaced(long ticks, String thread, Frame mark, long samples, boolean isRemainder) {
      this.ticks = ticks;
      this.thread = thread;
      this.mark = mark;
      this.samples = samples;
      this.isRemainder = isRemainder;
    }
  }

  /** The samples of one interrupt. */
  static final class Span {
    final boolean inKernel;

    /** That of the virtual thread, or an empty string. */
    final String thread;

    /** Of a virtual thread, it may be the sample of its callers. */
    long firstStack;

    private final long endTicks;
    private long firstTicks = Long.MAX_VALUE;

    Span(long endTicks, boolean inKernel, String thread) {
      this.endTicks = endTicks;
      this.inKernel = inKernel;
      this.thread = thread;
    }
  }

  static long countUnplaced(JfrChunk chunk) {
    long samples = 0;
    for (Events.Walk in = chunk.events().of(EVENT); in.next(); ) {
      in.skipNumbers(2);
      ByteBuffer note = dataOf(in);
      samples += (note.get() & UNPLACED) != 0 ? note.getLong() : 0;
    }
    return samples;
  }

  private static ByteBuffer dataOf(Cursor in) {
    in.skipNumbers(1); // Its type.
    return ByteBuffer.wrap(in.string().getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
  }

  void read(JfrChunk chunk) {
    spans.clear();
    unplaced.clear();
    inStep.clear();
    Map<Long, List<Long>> wakings = new HashMap<>();
    long tickNanos = 0;
    boolean hasVirtual = false;
    for (Events.Walk in = chunk.events().of(EVENT); in.next(); ) {
      long ticks = in.number();
      long thread = in.number();
      ByteBuffer note = dataOf(in);
      int flags = note.get();
      long number = note.getLong();
      int other = note.getInt();
      if ((flags & UNPLACED) != 0) {
        String known = JfrSamples.threadName(chunk, other);
        unplaced.add(
            new Unplaced(
                ticks,
                known.isEmpty() ? UTF_8.decode(note).toString() : known,
                (flags & IN_KERNEL) != 0 ? Marks.KERNEL : Marks.IN_STEP,
                Math.max(1, Math.min(number, MOST_UNPLACED)),
                other == ALL_THREADS));
        continue;
      }
      tickNanos = Math.max(1, other);
      if ((flags & (IN_KERNEL | VIRTUAL)) != 0) {
        String name = ((flags & WIDE_NAME) != 0 ? UTF_16LE : ISO_8859_1).decode(note).toString();
        spans
            .computeIfAbsent(thread, id -> new TreeMap<>())
            .put(number, new Span(ticks, (flags & IN_KERNEL) != 0, name));
        hasVirtual |= (flags & VIRTUAL) != 0;
      }
      if ((flags & AFTER_SLEEP) != 0) {
        wakings.computeIfAbsent(thread, id -> new ArrayList<>()).add(number);
      }
      if ((flags & IN_STEP) != 0) {
        inStep.add(thread);
      }
    }
    inStep.addAll(
        aliasing.judge(
            wakings,
            wakings.isEmpty() ? Map.of() : samplesByThread(chunk),
            thread -> JfrSamples.threadName(chunk, thread),
            tickNanos));
    if (hasVirtual) {
      new CpuSource()
          .read(chunk, (ticks, thread, stack, weight, waits) -> noteFirst(ticks, thread, stack));
    }
  }

  private void noteFirst(long ticks, long thread, long stack) {
    Span span = spanOf(thread, ticks);
    if (span != null && ticks < span.firstTicks) {
      span.firstTicks = ticks;
      span.firstStack = stack;
    }
  }

  private static Map<Long, Long> samplesByThread(JfrChunk chunk) {
    Map<Long, Long> samples = new HashMap<>();
    new CpuSource()
        .read(chunk, (ticks, id, stack, weight, waits) -> samples.merge(id, 1L, Long::sum));
    return samples;
  }

  /** Takes those of the next chunk, if that has wall time too. */
  void beside(@Nullable WallWakeUps ofChunk) {
    wakeUps = ofChunk;
  }

  boolean wasWokenForWall(long thread, long ticks) {
    return wakeUps != null && wakeUps.isNear(thread, ticks);
  }

  boolean isInStep(long thread) {
    return inStep.contains(thread);
  }

  @Nullable Span spanOf(long thread, long ticks) {
    TreeMap<Long, Span> ofThread = spans.get(thread);
    Map.Entry<Long, Span> span = ofThread == null ? null : ofThread.floorEntry(ticks);
    return span != null && ticks <= span.getValue().endTicks ? span.getValue() : null;
  }

  /** That of the recording so far. */
  LoadCurve load() {
    return load;
  }

  List<Unplaced> unplaced() {
    return unplaced;
  }
}
