package dev.hotline.bench.speed;

import dev.hotline.bench.harness.Estimate;
import dev.hotline.bench.harness.MarkdownTable;
import dev.hotline.bench.harness.ResourceUsage;
import dev.hotline.bench.harness.TimedProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;

/** Costs of a subject and of its baseline, each compared only with the one measured next to it. */
final class Pairs {
  private final List<ResourceUsage> subjects = new ArrayList<>();
  private final List<ResourceUsage> baselines = new ArrayList<>();

  /** Runs one command after the other, and lets each go first in every other pair. */
  static Pairs alternating(int count, List<String> subject, List<String> baseline)
      throws IOException, InterruptedException {
    Pairs pairs = new Pairs();
    for (int pair = 0; pair < count; pair++) {
      if (pair % 2 == 0) {
        pairs.add(TimedProcess.run(subject), TimedProcess.run(baseline));
      } else {
        ResourceUsage first = TimedProcess.run(baseline);
        pairs.add(TimedProcess.run(subject), first);
      }
    }
    return pairs;
  }

  void add(ResourceUsage subject, ResourceUsage baseline) {
    subjects.add(subject);
    baselines.add(baseline);
  }

  /** The subject over the baseline. */
  Estimate ratio(ToDoubleFunction<ResourceUsage> figure) {
    return Estimate.ratio(each((a, b) -> figure.applyAsDouble(a) / figure.applyAsDouble(b)));
  }

  /** The subject less the baseline. */
  Estimate difference(ToDoubleFunction<ResourceUsage> figure) {
    return Estimate.mean(each((a, b) -> figure.applyAsDouble(a) - figure.applyAsDouble(b)));
  }

  /** The means of the subject and of the baseline. */
  String means(String pattern, ToDoubleFunction<ResourceUsage> figure) {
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

  private List<Double> each(ToDoubleBiFunction<ResourceUsage, ResourceUsage> comparison) {
    List<Double> values = new ArrayList<>();
    for (int pair = 0; pair < subjects.size(); pair++) {
      values.add(comparison.applyAsDouble(subjects.get(pair), baselines.get(pair)));
    }
    return values;
  }

  private static double mean(List<ResourceUsage> costs, ToDoubleFunction<ResourceUsage> figure) {
    return costs.stream().mapToDouble(figure).average().orElseThrow();
  }

  private static double peak(List<ResourceUsage> costs) {
    return costs.stream().mapToDouble(ResourceUsage::peakMegabytes).max().orElseThrow();
  }
}
