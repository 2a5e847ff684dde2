package dev.hotline.annotator.diff.stats;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The self of one thing in each of a profile's runs. */
public final class ByRun {
  private final double[] costs;
  private double squares;
  private double once;

  /** With no cost in any run. */
  public ByRun(int runs) {
    this.costs = new double[runs];
  }

  /** Adds independent samples that weigh {@code cost} together. */
  public void add(int run, double cost, double samples) {
    costs[run] += cost;
    squares += cost * cost / (samples > 0 ? samples : 1);
  }

  /** Notes that so much of what was added may be paid once a run, however much work is done. */
  public void addOnce(double cost) {
    once += cost;
  }

  public void add(ByRun other) {
    once += other.once;
    Arrays.setAll(costs, run -> costs[run] + other.costs[run]);
    squares += other.squares;
  }

  public int runs() {
    return costs.length;
  }

  public double in(int run) {
    return costs[run];
  }

  public double total() {
    return Arrays.stream(costs).sum();
  }

  public double mean() {
    return total() / costs.length;
  }

  /** The sum of the samples' squared weights, which is the variance of their sum. */
  public double squares() {
    return squares;
  }

  /** The share of the cost that may be paid once a run. */
  double onceShare() {
    return once == 0 ? 0 : once / total();
  }

  /** Other costs for as many runs, of which the samples are not known. */
  public ByRun with(IntToDoubleFunction costOfRun) {
    ByRun other = new ByRun(costs.length);
    Arrays.setAll(other.costs, costOfRun);
    return other;
  }
}
