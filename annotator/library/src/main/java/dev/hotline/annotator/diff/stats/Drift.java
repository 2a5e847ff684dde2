package dev.hotline.annotator.diff.stats;

/**
 * What is allowed for things that move all the runs of one side, so that no repeat shows them. Both
 * are relative standard deviations.
 *
 * @param common of what moves all lines alike, as the machine's speed does
 * @param line of what moves one line against the others, as a neighbour's use of the cache does
 */
public record Drift(double common, double line) {
  /** For sides that ran in turns, and for what does not depend on the machine's speed. */
  public static final Drift NONE = new Drift(0, 0);

  /** For one side that ran after the other. */
  public static final Drift MACHINE = new Drift(0.05, 0.03);

  /** For samplers that do not miss the same part of the time. */
  public static final Drift SAMPLERS = new Drift(0.2, 0.05);

  /** With the relative error of a figure by which all of one side was divided. */
  public Drift plus(double error) {
    return error == 0
        ? this
        : new Drift(
            Math.hypot(Math.max(common, MACHINE.common), error), Math.max(line, MACHINE.line));
  }

  double both() {
    return Math.hypot(common, line);
  }
}
