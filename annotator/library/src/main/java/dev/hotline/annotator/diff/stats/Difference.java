package dev.hotline.annotator.diff.stats;

import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** The difference between two sides' means, with what chance can make of it. */
record Difference(double value, double standardError, double freedom) {
  // How many degrees of freedom the other lines' variation counts for, beside a line's own.
  private static final double BORROWED_FREEDOM = 4;

  // Repeats that agree better than this were lucky.
  private static final double LEAST_DISPERSION = 0.02 * 0.02;

  // With so many, t is the normal distribution.
  private static final double MOST_FREEDOM = 1000;

  /**
   * Three repeats say little about one line's variation, so it is averaged with what is typical.
   *
   * @param typical the {@link Pair#dispersion} that most lines have
   * @param drift the relative standard deviation of what moves a whole side, and no repeat shows
   */
  static Difference of(CostPair pair, double typical, double drift) {
    double own = pair.freedom();
    double all = own + BORROWED_FREEDOM;
    double dispersion =
        (own * Math.max(0, pair.dispersion())
                + BORROWED_FREEDOM * Math.max(LEAST_DISPERSION, typical))
            / all;
    double squared = pair.level() * pair.level();
    double runs = dispersion * squared * (1.0 / pair.before().runs() + 1.0 / pair.after().runs());
    double sampling = pair.samplingVariance();
    double variance = sampling + runs + drift * drift * squared;
    if (variance == 0) {
      return new Difference(0, 0, MOST_FREEDOM);
    }
    // Satterthwaite's approximation, in which only the estimated parts cost freedom.
    double uncertainty = own * Math.pow(sampling + runs, 2) + BORROWED_FREEDOM * runs * runs;
    return new Difference(
        pair.difference(),
        Math.sqrt(variance),
        Math.min(MOST_FREEDOM, Math.pow(variance * all, 2) / uncertainty));
  }

  /** The chance of one as large, in either direction, if nothing has changed. */
  double p() {
    return value == 0
        ? 1
        : 2 * TDistribution.of(freedom).survivalProbability(Math.abs(value) / standardError);
  }

  /** Half the width of the interval that holds the true difference with this confidence. */
  double margin(double confidence) {
    return standardError
        * TDistribution.of(freedom).inverseSurvivalProbability((1 - confidence) / 2);
  }

  /** The exact chance that sampling alone splits the samples so unevenly. For a few, t is wrong. */
  static double samplingP(CostPair pair) {
    double scale = Math.min(1, Integer.MAX_VALUE / (pair.samples() + 1));
    int after = (int) Math.round(scale * pair.after().total() / pair.grainAfter());
    int before = (int) Math.round(scale * pair.before().total() / pair.grainBefore());
    BinomialDistribution split = BinomialDistribution.of(before + after, pair.expectedAfter());
    return Math.min(
        1, 2 * Math.min(split.cumulativeProbability(after), split.survivalProbability(after - 1)));
  }
}
