package dev.hotline.jfr;

import java.util.HashMap;
import java.util.Map;

/**
 * Finds out how far async-profiler's clock for wall time fell behind in a chunk. It skips rounds
 * without a word when it gets no core or has too many threads. A thread that lives through the
 * chunk has one sample from each round that did take place.
 */
final class WallRounds {
  private final double ticksPerRound;
  private final Map<Long, Life> threads = new HashMap<>();

  WallRounds(double ticksPerRound) {
    this.ticksPerRound = ticksPerRound;
  }

  void add(long thread, long ticks, long samples) {
    Life life = threads.computeIfAbsent(thread, id -> new Life());
    life.samples += samples;
    life.first = Math.min(life.first, ticks);
    life.end = Math.max(life.end, ticks + (long) ((double) samples * ticksPerRound));
  }

  /** The samples that the missed rounds would have added to those that were kept. */
  long missed(long kept) {
    Life steadiest = new Life();
    for (Life life : threads.values()) {
      steadiest = life.samples > steadiest.samples ? life : steadiest;
    }
    if (steadiest.samples == 0 || ticksPerRound <= 0) {
      return 0;
    }
    long due = (long) ((double) (steadiest.end - steadiest.first) / ticksPerRound);
    return Math.round(
        (double) kept * (double) Math.max(0, due - steadiest.samples) / (double) steadiest.samples);
  }

  private static final class Life {
    private long samples;
    private long first = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;
  }
}
