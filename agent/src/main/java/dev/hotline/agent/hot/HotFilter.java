package dev.hotline.agent.hot;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * Tells which keys are hot now, in a fixed few kilobytes. It is for one thread.
 *
 * <p>Level one is countdown counters under a loose hash, so any key may trip one that others have
 * run down. Level two holds the exact keys that tripped lately, and passes one that trips again
 * soon, with enough samples of its own in between.
 */
public final class HotFilter {
  private static final int COUNTERS = 2048;
  static final int THRESHOLD = 8;

  private static final int KEYS = 64;
  private static final long SOON_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int SOON_INTERVALS = 1000;

  private final byte[] counters = new byte[COUNTERS];
  private final long[] keys = new long[KEYS];
  private final long[] trippedAt = new long[KEYS];
  private final int[] samplesSince = new int[KEYS];
  private final long soonNanos;
  private int size;

  /** For samples that are taken at this interval. Sparse ones need longer to trip a counter. */
  public static HotFilter forInterval(long intervalNanos) {
    return new HotFilter(Math.max(SOON_NANOS, SOON_INTERVALS * intervalNanos));
  }

  /** Makes a filter that passes a key whose two trips are at most {@code soonNanos} apart. */
  HotFilter(long soonNanos) {
    this.soonNanos = soonNanos;
    Arrays.fill(counters, (byte) THRESHOLD);
  }

  /**
   * Counts samples, and returns whether their key is hot. A key that stays hot passes again.
   *
   * @param nanos when they were taken. Samples that come a little out of order do no harm.
   */
  public boolean passes(long key, long samples, long nanos) {
    boolean passed = false;
    // More samples of one moment could change nothing.
    for (long left = Math.min(samples, 2L * THRESHOLD); left > 0; left--) {
      passed |= passes(key, nanos);
    }
    return passed;
  }

  private boolean passes(long key, long nanos) {
    int slot = 0;
    while (slot < size && keys[slot] != key) {
      slot++;
    }
    boolean known = slot < size;
    if (known) {
      samplesSince[slot]++;
    }
    int counter = counterOf(key);
    if (--counters[counter] > 0) {
      return false;
    }
    counters[counter] = THRESHOLD;
    boolean recent = known && Math.abs(nanos - trippedAt[slot]) <= soonNanos;
    if (recent && samplesSince[slot] < THRESHOLD) {
      return false; // Another key ran the counter down.
    }
    if (!known) {
      slot = size < KEYS ? size++ : oldest();
    }
    keys[slot] = key;
    trippedAt[slot] = nanos;
    samplesSince[slot] = 0;
    return recent;
  }

  static int counterOf(long key) {
    return (int) (key ^ key >>> 11 ^ key >>> 32) & (COUNTERS - 1);
  }

  private int oldest() {
    int oldest = 0;
    for (int slot = 1; slot < KEYS; slot++) {
      oldest = trippedAt[slot] - trippedAt[oldest] < 0 ? slot : oldest;
    }
    return oldest;
  }
}
