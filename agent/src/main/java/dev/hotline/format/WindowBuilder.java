package dev.hotline.format;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums equal samples into a {@link Window}. */
public final class WindowBuilder implements SampleSink {
  private final long startNanos;
  private final CodeLocator codeAt;
  private final StackTree.Builder stacks = new StackTree.Builder();
  private final IdentityHashMap<Frame[], Integer> stackIds = new IdentityHashMap<>();
  private final Map<Sum.Key, Sum> sums = new LinkedHashMap<>();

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
    long slice = Math.min(Math.max(0, nanos - startNanos) / Sum.SLICE_NANOS, Integer.MAX_VALUE - 1);
    int stackId = stackIds.computeIfAbsent(stack, stacks::add);
    // The JVM reports an allocation or a lock at a safepoint, where even coarse code has its line.
    long code = event.isTimed() ? codeAt.codeOf(address, nanos, stack) : Sum.NONE;
    long count = event == Event.WALL ? weight : 1; // A thread that does not move comes in batches.
    Sum.Key key = new Sum.Key((int) slice, event, thread, stackId, address, code);
    Sum before = sums.get(key);
    sums.put(
        key,
        before == null
            ? new Sum(key, count, weight)
            : new Sum(key, before.count() + count, before.weight() + weight));
  }

  /** The number of distinct sums so far. */
  public int size() {
    return sums.size();
  }

  public Window build() {
    List<Sum> all = new ArrayList<>(sums.values());
    return new Window(stacks.build(), all);
  }
}
