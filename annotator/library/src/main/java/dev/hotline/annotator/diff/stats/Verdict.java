package dev.hotline.annotator.diff.stats;

/**
 * Two costs for the same work, and whether they differ.
 *
 * @param least the change, if what may be start-up is paid only once whatever the work
 * @param margin half the width of the 95% interval of the change, for this row by itself
 * @param p the chance of such a change in unchanged work, corrected for the number of rows
 */
public record Verdict(double before, double after, double least, double margin, double p) {
  /** The chance that a comparison of unchanged work calls any of its rows significant. */
  public static final double LEVEL = 0.05;

  public boolean significant() {
    return p < LEVEL;
  }

  public double change() {
    return after - before;
  }

  /** As a share of the earlier cost, which is infinite where there was none. */
  public double relative() {
    return change() == 0 ? 0 : change() / before;
  }

  /** As one of so many comparisons, which share the chance of a false alarm. */
  public Verdict among(int comparisons) {
    return new Verdict(before, after, least, margin, Math.min(1, p * comparisons));
  }

  /** For figures that prove nothing. */
  public Verdict unproven() {
    return new Verdict(before, after, least, margin, 1);
  }
}
