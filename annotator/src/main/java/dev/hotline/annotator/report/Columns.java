package dev.hotline.annotator.report;

import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.Overview;

/** opannotate's count and percentage, with a second pair for the total where that is asked for. */
final class Columns {
  private static final int COUNT_WIDTH = 6;
  private static final int PERCENT_WIDTH = 7;

  private final Overview overview;
  private final boolean inclusive;
  private final int selfWidth;
  private final int totalWidth;

  /** Makes columns that are wide enough for the {@code widest} cost. */
  Columns(Overview overview, boolean inclusive, Cost widest) {
    this.overview = overview;
    this.inclusive = inclusive;
    this.selfWidth = Math.max(COUNT_WIDTH, Long.toString(widest.self()).length());
    this.totalWidth = Math.max(COUNT_WIDTH, Long.toString(widest.total()).length());
  }

  /** For the margin, where a pair with no samples is blank. */
  String margin(Cost cost) {
    return pair(cost.self(), selfWidth, true)
        + (inclusive ? " " + pair(cost.total(), totalWidth, true) : "");
  }

  /** For a comment, where zeros are written out. */
  String figures(Cost cost) {
    return pair(cost.self(), COUNT_WIDTH, false)
        + (inclusive ? " " + pair(cost.total(), COUNT_WIDTH, false) : "");
  }

  private String pair(long weight, int width, boolean blankIfZero) {
    return weight == 0 && blankIfZero
        ? " ".repeat(width + 1 + PERCENT_WIDTH)
        : Words.format("%" + width + "d %s", weight, percent(overview.percent(weight)));
  }

  static String percent(double percent) {
    if (percent > 0 && percent <= 0.001) {
      return Words.format("%7.1e", percent);
    }
    String text = Words.format("%7.4f", percent);
    return text.length() > PERCENT_WIDTH ? "100.000" : text;
  }
}
