package dev.hotline.api;

import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.text.ScoreText;
import dev.hotline.annotator.tally.ScoreTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.format.Event;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;

/** A benchmark's score, which it shares out among the lines of the benchmark's profile. */
public final class Score {
  private final double nanos;
  private final Duration timed;

  /**
   * Takes what the harness measured.
   *
   * @param nanos the time of one operation on its thread
   * @param timed that for which the clocks of all the benchmark's threads ran, in all forks
   */
  public Score(double nanos, Duration timed) {
    this.nanos = nanos;
    this.timed = timed;
  }

  /**
   * Writes the hottest lines, and returns the warnings on them.
   *
   * @param timedThreads the analysis of the benchmark's own threads
   * @param allThreads that of the same profile with every thread
   */
  public List<Warning> write(Analysis timedThreads, Analysis allThreads, int lines, Writer out)
      throws IOException {
    allThreads.requireSamples();
    long operations =
        timedThreads
            .operations()
            .orElseThrow(
                () ->
                    new ExplainedException("no whole operation was measured; measure for longer"));
    Tallies ours = timedThreads.tallies;
    Tally all = allThreads.tallies.tally();
    ScoreTally shares = ScoreTally.of(ours.own(), nanos, (double) timed.toNanos(), operations);
    ScoreText text =
        new ScoreText(shares, ours.tally(), new Excerpts(all, allThreads.sources), lines);
    text.write(out);
    if (!ours.own().isOneList() && !ours.tally().lines().isEmpty()) {
      text.writeAnywhere(out);
    }
    // By the clock, the JVM's idle threads would fill the table.
    if (allThreads.profile.event() != Event.WALL) {
      text.writeBeside(shares.beside(all, allThreads.tallies.own(), ours.tally()), out);
    }
    return allThreads.warningsWith(allThreads.sources);
  }
}
