package dev.hotline.annotator.profile;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How the weight of a sample is spread over the slices of its recording, in no order. A slice may
 * stand for later ones, but never for one in another bucket of the profile's {@link Timeline}.
 */
public final class When {
  /** For every sample of a profile that was read without its times. */
  public static final When UNKNOWN = new When(new long[0]);

  private static final int MOST_PARTS = 4 * Timeline.MAX_BUCKETS;

  // A slice and a weight for each part.
  private long[] parts;
  private int size;

  private When(long[] parts) {
    this.parts = parts;
    this.size = parts.length / 2;
  }

  public static When at(int slice, long weight) {
    return new When(new long[] {slice, weight});
  }

  public int size() {
    return size;
  }

  public int slice(int part) {
    return (int) parts[2 * part];
  }

  public long weight(int part) {
    return parts[2 * part + 1];
  }

  When times(long scale) {
    When scaled = copy();
    for (int part = 0; part < size; part++) {
      scaled.parts[2 * part + 1] *= scale;
    }
    return scaled;
  }

  /** The parts from a slice on. */
  When since(int first) {
    When later = new When(new long[2]);
    later.size = 0;
    for (int part = 0; part < size; part++) {
      if (slice(part) >= first) {
        later.append(slice(part), weight(part));
      }
    }
    return later;
  }

  long weight() {
    return IntStream.range(0, size).mapToLong(this::weight).sum();
  }

  /** What is left to {@linkplain #take take} from, which leaves this one as it is. */
  public When copy() {
    return size == 0 ? UNKNOWN : new When(Arrays.copyOf(parts, 2 * size));
  }

  /** Takes some of a {@linkplain #copy copy}'s weight away, evenly from all its slices. */
  public When take(long wanted) {
    When taken = copy();
    long later = 0;
    for (int part = 0; part < size; part++) {
      later += weight(part);
    }
    long left = wanted;
    for (int part = 0; part < size; part++) {
      long here = weight(part);
      long even = Math.round((double) left * (double) here / (double) later);
      later -= here;
      long some = Math.max(left - later, Math.min(even, Math.min(here, left)));
      taken.parts[2 * part + 1] = some;
      parts[2 * part + 1] -= some;
      left -= some;
    }
    return taken;
  }

  /** Only for a copy. */
  void add(When more) {
    for (int part = 0; part < more.size; part++) {
      if (size >= MOST_PARTS) {
        coarsen();
      }
      append(more.slice(part), more.weight(part));
    }
  }

  private void append(int slice, long weight) {
    if (size > 0 && slice(size - 1) == slice) {
      parts[2 * size - 1] += weight;
    } else {
      parts = 2 * size < parts.length ? parts : Arrays.copyOf(parts, 4 * size);
      parts[2 * size] = slice;
      parts[2 * size++ + 1] = weight;
    }
  }

  /** A timeline covers these slices and more, so its buckets are no narrower than these. */
  private void coarsen() {
    int first = Integer.MAX_VALUE;
    int last = 0;
    for (int part = 0; part < size; part++) {
      first = Math.min(first, slice(part));
      last = Math.max(last, slice(part));
    }
    int shift = Timeline.shiftFor(first, last);
    Map<Integer, Long> buckets = new TreeMap<>();
    for (int part = 0; part < size; part++) {
      buckets.merge(slice(part) >> shift << shift, weight(part), Long::sum);
    }
    size = 0;
    buckets.forEach(this::append);
  }
}
