package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import java.util.Comparator;

/** What the lists of a tally are sorted by. */
public enum SortKey {
  SELF,
  TOTAL;

  public long of(Cost cost) {
    return this == SELF ? cost.self() : cost.total();
  }

  Comparator<Cost> largestFirst() {
    return comparingLong(this::of).reversed().thenComparing(Cost.HOTTEST_FIRST);
  }
}
