package dev.hotline.annotator.profile;

import dev.hotline.format.Sum;
import java.util.Arrays;

/**
 * The weight of a profile's samples over the time since each recording's start, by activity. The
 * buckets widen as the run gets longer, so there are never more than {@link #MAX_BUCKETS}.
 */
public final class Timeline {
  public static final int MAX_BUCKETS = 256;
  public static final Timeline EMPTY = new Builder().build();

  private static final int ACTIVITIES = Activity.values().length;

  private final int shift;
  private final int first;
  private final long[] weights;

  private Timeline(int shift, int first, long[] weights) {
    this.shift = shift;
    this.first = first;
    this.weights = weights;
  }

  /** The number of buckets, from the first that has a sample to the last. */
  public int buckets() {
    return weights.length / ACTIVITIES;
  }

  public long bucketNanos() {
    return Sum.SLICE_NANOS << shift;
  }

  /** When the first bucket begins, which is after 0 where {@code --from} says so. */
  public long startNanos() {
    return first * bucketNanos();
  }

  /** The bucket that holds a slice. */
  public int bucketOf(int slice) {
    return (slice >> shift) - first;
  }

  /** Adds a sample to the weights of the buckets, if it has its times. */
  public void spread(Sample sample, long[] byBucket) {
    When when = sample.when();
    for (int part = 0; part < when.size(); part++) {
      byBucket[bucketOf(when.slice(part))] += when.weight(part);
    }
  }

  /** That of the narrowest buckets that are few enough for a range of slices. */
  static int shiftFor(int firstSlice, int lastSlice) {
    int shift = 0;
    while ((lastSlice >> shift) - (firstSlice >> shift) >= MAX_BUCKETS) {
      shift++;
    }
    return shift;
  }

  /** In the profile's unit. All of them add up to the profile's weight. */
  public long weight(int bucket, Activity activity) {
    return weights[bucket * ACTIVITIES + activity.ordinal()];
  }

  /** Takes samples in any order. */
  public static final class Builder {
    // A bucket is 1 << shift slices wide, and begins at a multiple of that.
    private int shift;
    private int firstSlice = Integer.MAX_VALUE;
    private int lastSlice = -1;
    private long[] weights = new long[0];

    public void add(int slice, Activity activity, long weight) {
      cover(slice, shift);
      weights[((slice >> shift) - (firstSlice >> shift)) * ACTIVITIES + activity.ordinal()] +=
          weight;
    }

    /** Adds another timeline, with each of its weights multiplied by {@code scale}. */
    public void add(Timeline other, long scale) {
      for (int bucket = 0; bucket < other.buckets(); bucket++) {
        int slice = (other.first + bucket) << other.shift;
        cover(slice, Math.max(shift, other.shift));
        for (Activity activity : Activity.values()) {
          add(slice, activity, Math.multiplyExact(other.weight(bucket, activity), scale));
        }
      }
    }

    private void cover(int slice, int leastShift) {
      if (slice >= firstSlice && slice <= lastSlice && leastShift == shift) {
        return;
      }
      int from = Math.min(firstSlice, slice);
      int to = Math.max(lastSlice, slice);
      int wider = Math.max(leastShift, shiftFor(from, to));
      int length = ((to >> wider) - (from >> wider) + 1) * ACTIVITIES;
      if (wider != shift || length != weights.length) {
        long[] moved = new long[length];
        for (int i = 0; i < weights.length; i++) {
          int bucket = ((firstSlice >> shift) + i / ACTIVITIES) >> (wider - shift);
          moved[(bucket - (from >> wider)) * ACTIVITIES + i % ACTIVITIES] += weights[i];
        }
        weights = moved;
      }
      shift = wider;
      firstSlice = from;
      lastSlice = to;
    }

    public Timeline build() {
      return new Timeline(
          shift, lastSlice < 0 ? 0 : firstSlice >> shift, Arrays.copyOf(weights, weights.length));
    }
  }
}
