package dev.hotline.annotator.diff.stats;

/**
 * What is allowed for things that move all the runs of one side, so that no repeat shows them.
 *
 * @param common the relative standard deviation of what moves all lines alike, as the machine's
 *     speed does
 * @param line that of what moves one line against the others, as a neighbour's use of the cache
 *     does
 * @param coldness from 0 to 1, how much the cost of an operation hangs on how far the JIT has got
 */
public record Drift(double common, double line, double coldness) {
  /** For sides that ran in turns, and for what does not depend on the machine's speed. */
  public static final Drift NONE = new Drift(0, 0, 0);

  /** For one side that ran after the other. */
  public static final Drift MACHINE = new Drift(0.05, 0.03, 0);

  /** For samplers that do not miss the same part of the time. */
  public static final Drift SAMPLERS = new Drift(0.2, 0.05, 0);

  // At a coldness of 1, as measured on cold starts of a service.
  private static final double COLD_COMMON = 1.1;
  private static final double COLD_LINE = 0.3;

  /** With the relative error of a figure by which all of one side was divided. */
  public Drift plus(double error) {
    return error == 0
        ? this
        : new Drift(
            Math.hypot(Math.max(common, MACHINE.common), error),
            Math.max(line, MACHINE.line),
            coldness);
  }

  public Drift withColdness(double degree) {
    return new Drift(common, line, degree);
  }

  double ofWhole() {
    return Math.hypot(common, COLD_COMMON * coldness);
  }

  double ofLineAgainstOthers() {
    return Math.hypot(line, COLD_LINE * coldness);
  }

  double ofLine() {
    return Math.hypot(ofWhole(), ofLineAgainstOthers());
  }
}
