package dev.hotline.agent.sampler;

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

  long startNanos() {
    return times[size / TRICKLE];
  }

  long endNanos() {
    return times[Math.max(0, size - 1 - size / TRICKLE)];
  }
}
