package dev.hotline.agent.sampler;

import dev.hotline.stack.Allocated;

/**
 * The part of a recording in which the program allocated, less a trickle at either end. A leak also
 * stops growing when its load ends or the heap is full, which does not make it a cache.
 */
final class BusySpan {
  private static final int TRICKLE = 100;

  // The time of each sample whose number is a multiple of the stride.
  private final long[] times = new long[1024];
  private int size;
  private long stride = 1;
  private long samples;

  /** Takes the samples in their order. */
  void add(long nanos) {
    if (samples++ % stride != 0) {
      return;
    }
    if (size == times.length) {
      size /= 2;
      stride *= 2;
      for (int i = 0; i < size; i++) {
        times[i] = times[2 * i];
      }
    }
    times[size++] = nanos;
  }

  /**
   * When each quarter after the first begins.
   *
   * @param byBytes whether each is to have as many bytes, and not as much time
   */
  long[] quarters(long untilNanos, boolean byBytes) {
    int count = size;
    while (count > 1 && times[count - 1] - untilNanos > 0) {
      count--;
    }
    long start = times[count / TRICKLE];
    long span = times[Math.max(0, count - 1 - count / TRICKLE)] - start + 1;
    long[] starts = new long[Allocated.QUARTERS - 1];
    for (int i = 1; i <= starts.length; i++) {
      long byTime = start + 1 + span * i / Allocated.QUARTERS;
      starts[i - 1] = byBytes ? times[count * i / Allocated.QUARTERS] : byTime;
    }
    return starts;
  }
}
