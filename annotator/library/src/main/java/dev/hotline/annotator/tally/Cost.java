package dev.hotline.annotator.tally;

import java.util.Collection;
import java.util.Comparator;

/**
 * The weight of a line, a method or a file.
 *
 * @param self that of the samples whose innermost Java frame is in it
 * @param total that of the samples with it anywhere on the stack, each counted once
 */
public record Cost(long self, long total) {
  public static final Cost NONE = new Cost(0, 0);

  static final Comparator<Cost> HOTTEST_FIRST =
      Comparator.comparingLong(Cost::self).thenComparingLong(Cost::total).reversed();

  /** The selves added up. Totals overlap, and cannot be added. */
  public static long selfOf(Collection<Cost> costs) {
    return costs.stream().mapToLong(Cost::self).sum();
  }
}
