package dev.hotline.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.statistics.distribution.TDistribution;

/** A mean of two or more independent measurements, with Student's 95% confidence interval. */
final class Estimate {
  private static final double UPPER_TAIL = 0.975;

  private final double mean;
  private final double low;
  private final double high;

  private Estimate(double mean, double low, double high) {
    this.mean = mean;
    this.low = low;
    this.high = high;
  }

  static Estimate mean(List<Double> values) {
    int count = values.size();
    double mean = values.stream().mapToDouble(value -> value).sum() / count;
    double squares = values.stream().mapToDouble(value -> (value - mean) * (value - mean)).sum();
    double error = Math.sqrt(squares / (count - 1) / count);
    double margin = TDistribution.of(count - 1).inverseCumulativeProbability(UPPER_TAIL) * error;
    return new Estimate(mean, mean - margin, mean + margin);
  }

  /** The geometric mean, which gives the same answer whichever side is divided by the other. */
  static Estimate ratio(List<Double> ratios) {
    return mean(ratios.stream().map(Math::log).collect(Collectors.toList())).map(Math::exp);
  }

  /** The same on another scale, which must rise with this one. */
  Estimate map(DoubleUnaryOperator scale) {
    return new Estimate(
        scale.applyAsDouble(mean), scale.applyAsDouble(low), scale.applyAsDouble(high));
  }

  String text(String pattern) {
    return String.format(
        Locale.ROOT, pattern + " (" + pattern + " to " + pattern + ")", mean, low, high);
  }
}
