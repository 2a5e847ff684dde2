package dev.hotline.bench.harness;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.TDistribution;

/** A mean of two or more independent measurements, with Student's 95% confidence interval. */
public record Estimate(double mean, double low, double high) {
  private static final double UPPER_TAIL = 0.975;

  public static Estimate mean(List<Double> values) {
    int count = values.size();
    double mean = values.stream().mapToDouble(value -> value).sum() / count;
    double squares = values.stream().mapToDouble(value -> (value - mean) * (value - mean)).sum();
    double error = Math.sqrt(squares / (count - 1) / count);
    double margin = TDistribution.of(count - 1).inverseCumulativeProbability(UPPER_TAIL) * error;
    return new Estimate(mean, mean - margin, mean + margin);
  }

  /** The geometric mean, which gives the same answer whichever side is divided by the other. */
  public static Estimate ratio(List<Double> ratios) {
    return mean(ratios.stream().map(Math::log).toList()).map(Math::exp);
  }

  /** The same on another scale, which must rise with this one. */
  public Estimate map(DoubleUnaryOperator scale) {
    return new Estimate(
        scale.applyAsDouble(mean), scale.applyAsDouble(low), scale.applyAsDouble(high));
  }

  public String text(String pattern) {
    return String.format(
        Locale.ROOT, pattern + " (" + pattern + " to " + pattern + ")", mean, low, high);
  }
}
