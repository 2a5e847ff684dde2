package dev.hotline.jfr;

import java.util.List;

/**
 * Tells whether the ticks that find a thread at work after a sleep come round like clockwork. They
 * then meet the same few points of its work each time, and say nothing of the rest.
 */
final class Rhythm {
  static final int FEWEST = 16;

  // With more points than this, the lines of the work are seen well enough.
  private static final int MOST_POINTS = 8;
  private static final int LONGEST_CYCLE_TICKS = 250;
  private static final double STANDARD_ERRORS = 8;

  private Rhythm() {}

  /**
   * Judges at least {@link #FEWEST} times.
   *
   * @param each the samples that the thread has for each of them
   */
  static boolean isInStep(List<Long> wakings, double each, long tickNanos) {
    double pairs = wakings.size() * (wakings.size() - 1.0) / 2;
    for (int cycle = 2; cycle <= LONGEST_CYCLE_TICKS; cycle++) {
      int[] atPoint = new int[cycle];
      long alike = 0;
      for (long nanos : wakings) {
        long ticks = Math.round((double) (nanos - wakings.get(0)) / (double) tickNanos);
        alike += atPoint[Math.floorMod(ticks, cycle)]++;
      }
      double byChance = pairs / cycle;
      if (alike >= Math.max(2 * byChance, pairs * Math.max(1, each) / MOST_POINTS)
          && alike >= byChance + STANDARD_ERRORS * (Math.sqrt(byChance) + 1)) {
        return true;
      }
    }
    return false;
  }
}
