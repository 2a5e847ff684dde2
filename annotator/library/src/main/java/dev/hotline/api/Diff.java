package dev.hotline.api;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Differ;
import dev.hotline.annotator.diff.Input;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.json.DiffJson;
import dev.hotline.annotator.render.text.DiffText;
import dev.hotline.annotator.tally.View;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Two analyses compared: the cost per run of each line, and whether it changed by more than chance.
 */
public final class Diff {
  private final Comparison comparison;
  private final Analysis after;

  /**
   * A cost per run on both sides, in the diff's unit.
   *
   * @param error half the width of the 95% interval of the change
   * @param significant whether unchanged work would hardly show such a change, in so many lines
   */
  public record Delta(double before, double after, double error, boolean significant) {
    static Delta of(Verdict verdict) {
      return new Delta(verdict.before(), verdict.after(), verdict.margin(), verdict.significant());
    }
  }

  /**
   * A line on both sides.
   *
   * @param number in the later source, or in the earlier one if the line is removed
   * @param numberBefore in the earlier source, if it was on a stack there
   */
  public record ChangedLine(
      String file,
      int number,
      OptionalInt numberBefore,
      String method,
      boolean removed,
      Delta cost) {}

  private Diff(Comparison comparison, Analysis after) {
    this.comparison = comparison;
    this.after = after;
  }

  /**
   * Compares analyses of one event, neither of which is for lines only. The later one's query says
   * what is listed, and it has to stay open while the diff is written.
   */
  public static Diff between(Analysis before, Analysis after) throws IOException {
    Input earlier = inputOf(before);
    Input later = inputOf(after);
    after.query.progress.at("comparing");
    return new Diff(Differ.compare(earlier, later, after.tallies.charges().view()), after);
  }

  private static Input inputOf(Analysis side) throws IOException {
    if (side.query.linesOnly) {
      throw new IllegalArgumentException("a diff needs the runs that linesOnly has merged");
    }
    // That nothing was allocated, or waited for, is a result. That no time passed is none.
    if (side.is(Emptiness.NO_RECORDING) || side.profile.event().isTimed()) {
      side.requireSamples();
    }
    return new Input(side.name, side.tallies.charges().listing(View.ALL));
  }

  /** What costs count: samples, nanoseconds or bytes. */
  public String unit() {
    return comparison.scale().unit().toString();
  }

  /** All that the program cost, whatever is listed. */
  public Delta total() {
    return Delta.of(comparison.total());
  }

  /** The significant changes first, and then the largest. */
  public List<ChangedLine> lines() {
    return comparison.lines().stream().map(Diff::lineOf).toList();
  }

  private static ChangedLine lineOf(Change<MatchedSite> change) {
    Site site = change.subject().site();
    return new ChangedLine(
        site.file().path(),
        site.line(),
        change.subject().earlier().stream().mapToInt(Site::line).findFirst(),
        site.method().qualifiedName(),
        change.subject().removed(),
        Delta.of(change.verdict()));
  }

  /** What makes the comparison weak, and what was wrong with the sources that were written. */
  public List<Warning> warnings() {
    return after.warningsOf(
        Stream.concat(comparison.diagnostics().stream(), after.sources.diagnostics().stream())
            .toList(),
        false);
  }

  /** Writes it as {@code hotline diff} does, as text or as JSON. */
  public void write(Report.Format format, Writer out) throws IOException {
    switch (format) {
      case TEXT -> new DiffText(comparison, after.sources).write(out);
      case JSON -> DiffJson.write(comparison, out);
      default -> throw new IllegalArgumentException("a diff has no format " + format);
    }
  }
}
