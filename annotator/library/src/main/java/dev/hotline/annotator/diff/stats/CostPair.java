package dev.hotline.annotator.diff.stats;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cost of one thing on both sides.
 *
 * @param grainBefore what one of its samples weighs on that side, like {@code grainAfter}
 */
public record CostPair(ByRun before, ByRun after, double grainBefore, double grainAfter) {
  /**
   * The costs for each unit of work. What may be paid once a run gets the benefit of the doubt: it
   * is taken to grow with the work only as far as that makes the two sides more alike.
   */
  CostPair fairlyPer(Workload work) {
    ByRun earlier = before.with(run -> before.in(run) / work.before().get(run));
    ByRun later = after.with(run -> after.in(run) / work.after().get(run));
    double furthest = 1 + after.onceShare() * (work.ratio() - 1);
    double even = later.mean() == 0 ? 1 : earlier.mean() / later.mean();
    double benefit = Math.max(Math.min(1, furthest), Math.min(Math.max(1, furthest), even));
    return new CostPair(
        earlier,
        later.with(run -> benefit * later.in(run)),
        grainBefore / work.meanBefore(),
        benefit * grainAfter / work.meanAfter());
  }

  /** Whether most of it may be start-up, on each side that has any. */
  public boolean isPaidOnce() {
    return Stream.of(before, after).allMatch(it -> it.total() == 0 || it.onceShare() > 0.5);
  }

  /** The variance that sampling gives the logarithm of the two sides' ratio. */
  public double ratioVariance() {
    return grainBefore / before.total() + grainAfter / after.total();
  }

  double difference() {
    return after.mean() - before.mean();
  }

  /** What a change is relative to. It is not 0 for something that only one side has. */
  double level() {
    return (before.mean() + after.mean()) / 2;
  }

  double samples() {
    return before.total() / grainBefore + after.total() / grainAfter;
  }

  /** The part of the samples that would be after's if nothing had changed. */
  double expectedAfter() {
    return (after.runs() / grainAfter) / (before.runs() / grainBefore + after.runs() / grainAfter);
  }

  /** The variance that sampling alone gives the difference, if nothing has changed. */
  double samplingVariance() {
    double cost = samples() * expectedAfter() * grainAfter / after.runs();
    return cost * (grainBefore / before.runs() + grainAfter / after.runs());
  }

  /** The degrees of freedom that the repeats give. */
  int freedom() {
    return before.runs() + after.runs() - 2;
  }

  /**
   * The squared coefficient of variation between runs, beyond what sampling explains. Chance may
   * make it negative, and it is 0 where no side with a cost has repeats.
   */
  double dispersion() {
    double excess = excess(before, grainBefore) + excess(after, grainAfter);
    double scale = scale(before) + scale(after);
    return scale == 0 ? 0 : excess / scale;
  }

  private static double excess(ByRun side, double grain) {
    double mean = side.mean();
    double squares =
        IntStream.range(0, side.runs()).mapToDouble(run -> Math.pow(side.in(run) - mean, 2)).sum();
    return squares - (side.runs() - 1) * grain * mean;
  }

  private static double scale(ByRun side) {
    return (side.runs() - 1) * side.mean() * side.mean();
  }
}
