package dev.hotline.annotator.render.html;

import dev.hotline.annotator.profile.Timed;
import dev.hotline.annotator.tally.TimelineTally;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes out when the weights of one part's figures were taken, for as many as there is room. */
final class FigureTimes {
  /** So many weights pack into about half a megabyte. */
  static final int MOST_WEIGHTS = 400_000;

  private final TimelineTally timeline;
  private int room;

  FigureTimes(TimelineTally timeline, int room) {
    this.timeline = timeline;
    this.room = room;
  }

  /**
   * For each bucket with a weight, how far it is after the one before, and that weight. It is null
   * for a figure of 0, and for one that cannot follow a selection.
   */
  long @Nullable [] of(long figure, Timed samples) {
    if (figure == 0 || room <= 0) {
      return null;
    }
    long[] weights = timeline.weightsOf(samples);
    long[] pairs = new long[2 * weights.length];
    int size = 0;
    for (int bucket = 0, last = 0; bucket < weights.length; bucket++) {
      if (weights[bucket] > 0) {
        pairs[size++] = (long) bucket - last;
        pairs[size++] = weights[bucket];
        last = bucket;
      }
    }
    room -= size / 2;
    return size == 0 ? null : Arrays.copyOf(pairs, size);
  }
}
