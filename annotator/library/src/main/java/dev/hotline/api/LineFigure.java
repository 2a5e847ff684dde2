package dev.hotline.api;

import dev.hotline.annotator.render.Words;
import java.util.Optional;

/**
 * What an editor shows beside one line. Names in its texts are the user's, and need escaping.
 *
 * @param method the hottest of those with code on the line, as {@code com.acme.Shop.price}
 * @param own whether it is the user's, so that its self includes the library time that it asked for
 * @param percent its self among all samples
 * @param errorPoints half the width of that percentage's 95% interval
 * @param totalPercent the share of the samples with the line anywhere on their stacks
 * @param amount its self with the unit, as {@code 120 samples} or {@code 38.2 MiB}
 * @param cause in plain words, as {@code copying, in ArrayList.toArray}, or an empty string
 * @param heat from 1 to {@link #HOTTEST} by its percentage, or 0 if that is too small to matter
 * @param outdated whether the line was edited, so that the figures are those of its earlier code
 * @param change against the earlier profile, if there is one
 */
public record LineFigure(
    Spot spot,
    String method,
    boolean own,
    double percent,
    double errorPoints,
    double totalPercent,
    String amount,
    String cause,
    int heat,
    boolean outdated,
    Optional<Shift> change) {
  public static final int HOTTEST = 4;

  /**
   * How a line's cost per run has changed.
   *
   * @param brief as {@code -38%} or {@code new}
   * @param words as {@code 1.2 s to 750 ms a run, -450 ms +-80 ms, significant}
   */
  public record Shift(boolean significant, String brief, String words) {}

  /** Where it is now, counted from 1. */
  public int line() {
    return spot.line();
  }

  /** Whether it deserves a hint. Any other line has figures only for those who ask. */
  public boolean matters() {
    return heat > 0 || change.filter(Shift::significant).isPresent();
  }

  /** All in a few words, as {@code 12.3% waits for memory (-38%)}. */
  public String label() {
    return Words.percent(percent)
        + (outdated ? " outdated" : cause.isEmpty() ? "" : " " + cause)
        + change
            .map(it -> " (" + (it.significant() ? it.brief() : "no clear change") + ")")
            .orElse("");
  }
}
