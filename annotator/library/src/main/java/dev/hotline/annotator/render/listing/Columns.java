package dev.hotline.annotator.render.listing;

import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.Overview;
import java.math.BigDecimal;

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
    return pairOrBlank(cost.self(), selfWidth)
        + (inclusive ? " " + pairOrBlank(cost.total(), totalWidth) : "");
  }

  /** For a comment, where zeros are written out. */
  String figures(Cost cost) {
    return figures(cost.self()) + (inclusive ? " " + figures(cost.total()) : "");
  }

  String figures(long weight) {
    return pair(weight, COUNT_WIDTH);
  }

  private String pairOrBlank(long weight, int width) {
    return weight == 0 ? " ".repeat(width + 1 + PERCENT_WIDTH) : pair(weight, width);
  }

  private String pair(long weight, int width) {
    String count = Long.toString(weight);
    return " ".repeat(Math.max(0, width - count.length()))
        + count
        + " "
        + percent(overview.percent(weight));
  }

  private static String percent(double percent) {
    if (percent > 0 && percent <= 0.001) {
      return Words.format("%7.1e", percent);
    }
    // A formatter is slow, and a listing has thousands of these.
    String text = BigDecimal.valueOf(Math.round(percent * 1e4), 4).toPlainString();
    return text.length() > PERCENT_WIDTH
        ? "100.000"
        : " ".repeat(PERCENT_WIDTH - text.length()) + text;
  }
}
