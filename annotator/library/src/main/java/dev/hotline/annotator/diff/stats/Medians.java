package dev.hotline.annotator.diff.stats;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What is typical of the lines, whatever a few of them do. */
final class Medians {
  private Medians() {}

  /** The value of the pair that has half of the weight on each side, or 0 if there is none. */
  static double of(
      List<CostPair> pairs, ToDoubleFunction<CostPair> value, ToDoubleFunction<CostPair> weight) {
    double left = pairs.stream().mapToDouble(weight).sum() / 2;
    for (CostPair pair : pairs.stream().sorted(Comparator.comparingDouble(value)).toList()) {
      left -= weight.applyAsDouble(pair);
      if (left <= 0) {
        return value.applyAsDouble(pair);
      }
    }
    return 0;
  }
}
