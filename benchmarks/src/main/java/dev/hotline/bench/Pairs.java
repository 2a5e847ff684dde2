package dev.hotline.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** Costs of a subject and of its baseline, each compared only with the one measured next to it. */
final class Pairs {
  private final List<Cost> subjects = new ArrayList<>();
  private final List<Cost> baselines = new ArrayList<>();

  /** Runs one command after the other, and lets each go first in every other pair. */
  static Pairs alternating(int count, List<String> subject, List<String> baseline)
      throws IOException, InterruptedException {
    Pairs pairs = new Pairs();
    for (int pair = 0; pair < count; pair++) {
      if (pair % 2 == 0) {
        pairs.add(Timed.run(subject), Timed.run(baseline));
      } else {
        Cost first = Timed.run(baseline);
        pairs.add(Timed.run(subject), first);
      }
    }
    return pairs;
  }

  void add(Cost subject, Cost baseline) {
    subjects.add(subject);
    baselines.add(baseline);
  }

  /** The subject over the baseline. */
  Estimate ratio(ToDoubleFunction<Cost> figure) {
    return Estimate.ratio(each((a, b) -> figure.applyAsDouble(a) / figure.applyAsDouble(b)));
  }

  /** The subject less the baseline. */
  Estimate difference(ToDoubleFunction<Cost> figure) {
    return Estimate.mean(each((a, b) -> figure.applyAsDouble(a) - figure.applyAsDouble(b)));
  }

  /** The means of the subject and of the baseline. */
  String means(String pattern, ToDoubleFunction<Cost> figure) {
    return MarkdownTable.figure(pattern, mean(subjects, figure))
        + " / "
        + MarkdownTable.figure(pattern, mean(baselines, figure));
  }

  /** The most memory that any run of the subject took, and any of the baseline. */
  String peaks() {
    return MarkdownTable.figure("%,.0f", peak(subjects))
        + " / "
        + MarkdownTable.figure("%,.0f", peak(baselines));
  }

  private List<Double> each(ToDoubleBiFunction<Cost, Cost> comparison) {
    List<Double> values = new ArrayList<>();
    for (int pair = 0; pair < subjects.size(); pair++) {
      values.add(comparison.applyAsDouble(subjects.get(pair), baselines.get(pair)));
    }
    return values;
  }

  private static double mean(List<Cost> costs, ToDoubleFunction<Cost> figure) {
    return costs.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static double peak(List<Cost> costs) {
    return costs.stream().mapToDouble(cost -> cost.peakMegabytes).max().orElseThrow();
  }
}
