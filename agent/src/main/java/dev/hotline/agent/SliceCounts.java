package dev.hotline.agent;

import dev.hotline.format.Sum;
import dev.hotline.format.Work;
import java.util.Arrays;

/** Shares a total that is read now and then out among the time slices. */
final class SliceCounts {
  private long[] counts = {0};
  private int firstSlice;
  private long readNanos;
  private long total;

  SliceCounts(long total) {
    this.total = total;
  }

  /**
   * Takes the total at a time since the start. A late reading is spread over the time that it
   * covers.
   */
  void read(long nanos, long latest) {
    long now = Math.max(nanos, readNanos);
    int last = (int) (now / Sum.SLICE_NANOS);
    counts = Arrays.copyOf(counts, last - firstSlice + 1);
    for (int slice = (int) (readNanos / Sum.SLICE_NANOS); slice <= last; slice++) {
      long end = Math.min(now, (slice + 1) * Sum.SLICE_NANOS);
      double share = slice == last ? 1 : (double) (end - readNanos) / (double) (now - readNanos);
      long count = Math.round(share * (double) Math.max(0, latest - total));
      counts[slice - firstSlice] += count;
      total += count;
      readNanos = end;
    }
  }

  /** What has been read since the last call. */
  Work take() {
    Work work = new Work(firstSlice, counts);
    int last = firstSlice + counts.length - 1;
    counts = new long[1];
    firstSlice = last;
    return work;
  }
}
