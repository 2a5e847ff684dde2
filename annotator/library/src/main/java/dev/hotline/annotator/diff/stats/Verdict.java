package dev.hotline.annotator.diff.stats;

/**
 * Two costs per run, and whether they differ.
 *
 * @param margin half the width of the 95% interval of the change, for this row by itself
 * @param p the chance of such a change in unchanged work, corrected for the number of rows
 */
public record Verdict(double before, double after, double margin, double p) {
  /** The chance that a comparison of unchanged work calls any of its rows significant. */
  public static final double LEVEL = 0.05;

  public boolean significant() {
    return p < LEVEL;
  }

  public double change() {
    return after - before;
  }
}
