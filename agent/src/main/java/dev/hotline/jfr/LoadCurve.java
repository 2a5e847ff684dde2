package dev.hotline.jfr;

import dev.hotline.format.Sum;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How busy a process was in each slice. Time that no sample found is noted only once it has added
 * up, and this says when it was spent.
 */
final class LoadCurve {
  private final NavigableMap<Long, long[]> samplesBySlice = new TreeMap<>();
  private long latestSlice = Long.MIN_VALUE;
  private long[] latest = {0};

  /** Takes the samples of one slice. */
  interface Sink {
    void accept(long nanos, long samples);
  }

  /** Counts a sample. */
  void add(long nanos) {
    long slice = nanos / Sum.SLICE_NANOS;
    if (slice != latestSlice) {
      latestSlice = slice;
      latest = samplesBySlice.computeIfAbsent(slice, it -> new long[1]);
    }
    latest[0]++;
  }

  /** Shares samples out like those counted between two times. With none, all go to the later. */
  void spread(long samples, long fromNanos, long toNanos, Sink sink) {
    Map<Long, long[]> slices =
        samplesBySlice.subMap(
            Math.min(fromNanos, toNanos) / Sum.SLICE_NANOS, true, toNanos / Sum.SLICE_NANOS, true);
    long all = 0;
    for (long[] count : slices.values()) {
      all += count[0];
    }
    long passed = 0;
    long given = 0;
    for (Map.Entry<Long, long[]> slice : slices.entrySet()) {
      passed += slice.getValue()[0];
      long due = Math.round((double) samples * (double) passed / (double) all);
      if (due > given) {
        sink.accept(slice.getKey() * Sum.SLICE_NANOS, due - given);
        given = due;
      }
    }
    if (given < samples) {
      sink.accept(toNanos, samples - given);
    }
  }
}
