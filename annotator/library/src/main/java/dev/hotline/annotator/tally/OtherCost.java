package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import java.util.List;
import java.util.Map;

/** Samples that belong to no listed line, such as those of the garbage collector. */
public record OtherCost(String name, long self) {
  static List<OtherCost> largestFirst(Map<String, Long> rows) {
    return rows.entrySet().stream()
        .map(row -> new OtherCost(row.getKey(), row.getValue()))
        .sorted(comparingLong(OtherCost::self).reversed())
        .toList();
  }
}
