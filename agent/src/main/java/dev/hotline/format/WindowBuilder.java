package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Numbering;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sums equal samples into a {@link Window}. */
public final class WindowBuilder implements SampleSink {
  // Equal stacks mostly come as one array, so a hot one is looked up frame by frame only once.
  private static final int RECENT_STACKS = 1 << 13;

  private final long startNanos;
  private final CodeLocator codeAt;
  private final StackTree.Builder stacks = new StackTree.Builder();
  private final Frame[][] recentStacks = new Frame[RECENT_STACKS][];
  private final int[] recentIds = new int[RECENT_STACKS];
  private final Numbering<String> threads = new Numbering<>();
  private final PairIds places = new PairIds();
  private final PairIds sumIds = new PairIds();
  private final List<Sum> sums = new ArrayList<>();
  private Frame[] previous = {};
  // The ids of the previous stack's outermost frames: of none, of one, of two and so on.
  private int[] path = {StackTree.EMPTY};

  /** For samples whose compiled code is not known. */
  public WindowBuilder(long startNanos) {
    this(startNanos, (address, nanos, stack) -> Sum.NONE);
  }

  /**
   * Begins an empty window.
   *
   * @param startNanos the recording's start, on the samples' clock
   */
  public WindowBuilder(long startNanos, CodeLocator codeAt) {
    this.startNanos = startNanos;
    this.codeAt = codeAt;
  }

  @Override
  public void accept(
      long nanos, Event event, String thread, Frame[] stack, long weight, long address) {
    long count = Marks.isPicked(stack) ? 1 : countOf(event, weight);
    add(nanos, event, thread, idOf(stack), stack, address).add(count, weight);
  }

  /** Takes samples of CPU time that have a mark in the place of a stack. */
  public void acceptUnplaced(long nanos, String thread, Frame mark, long samples) {
    Frame[] stack = {mark};
    add(nanos, Event.CPU, thread, idOf(stack), stack, Sum.NONE).add(samples, samples);
  }

  /** A thread that does not move comes in batches. */
  private static long countOf(Event event, long weight) {
    return event == Event.WALL ? weight : 1;
  }

  /** The tree of this window, for a reader that has its stacks in another form than arrays. */
  public StackTree.Builder stacks() {
    return stacks;
  }

  /** Takes a sample whose stack is in {@link #stacks}. The locator sees only its top frame. */
  public void accept(long nanos, Event event, String thread, int stack, long weight, long address) {
    add(nanos, event, thread, stack, stacks.framesOf(stack, 1), address)
        .add(countOf(event, weight), weight);
  }

  /** Takes samples that another tool has summed, whose stack is in {@link #stacks}. */
  public void acceptSum(
      long nanos, Event event, String thread, int stack, long count, long weight) {
    add(nanos, event, thread, stack, stacks.framesOf(stack, 1), Sum.NONE).add(count, weight);
  }

  private Sum add(
      long nanos, Event event, String thread, int stackId, Frame[] stack, long address) {
    long slice = Math.min(Math.max(0, nanos - startNanos) / Sum.SLICE_NANOS, Integer.MAX_VALUE - 1);
    // The JVM reports an allocation or a lock at a safepoint, where even coarse code has its line.
    long code = event.isTimed() ? codeAt.codeOf(address, nanos, stack) : Sum.NONE;
    long who = (long) threads.id(thread) << 4 | event.ordinal();
    int id = sumIds.id(slice << 32 | stackId, who << 32 | places.id(address, code));
    if (id == sums.size()) {
      sums.add(new Sum((int) slice, event, thread, stackId, address, code));
    }
    return sums.get(id);
  }

  private int idOf(Frame[] stack) {
    int slot = System.identityHashCode(stack) & (RECENT_STACKS - 1);
    if (recentStacks[slot] != stack) {
      recentStacks[slot] = stack;
      recentIds[slot] = push(stack);
    }
    return recentIds[slot];
  }

  /** A stack mostly has its outer frames in common with the one before, and as the same objects. */
  @SuppressWarnings("ReferenceEquality")
  private int push(Frame[] stack) {
    if (path.length <= stack.length) {
      path = Arrays.copyOf(path, 2 * stack.length);
    }
    int depth = 0;
    while (depth < Math.min(stack.length, previous.length)
        && stack[stack.length - 1 - depth] == previous[previous.length - 1 - depth]) {
      depth++;
    }
    for (; depth < stack.length; depth++) {
      path[depth + 1] = stacks.push(path[depth], stacks.frameId(stack[stack.length - 1 - depth]));
    }
    previous = stack;
    return path[depth];
  }

  /** Ends the window. No sample may follow. */
  public Window build() {
    return new Window(stacks.build(), sums);
  }
}
