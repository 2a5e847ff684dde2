package dev.hotline.api;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Findings;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.diff.DiffText;
import dev.hotline.annotator.render.diff.MarkdownMarkup;
import dev.hotline.annotator.render.diff.PlainMarkup;
import dev.hotline.annotator.render.json.DiffJson;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.api.Pairing.Compared;
import dev.hotline.util.ExplainedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Two sides compared: the cost of each line for the same work, and whether it changed by more than
 * chance. Where they hold several benchmarks, its figures are those of the first of {@link
 * #benchmarks}, and its gate, its warnings and what it writes cover them all.
 */
public final class Diff implements Closeable {
  private final List<Compared> parts;
  private final Findings findings;
  private final List<Analysis> opened;

  /**
   * A cost on both sides, in the diff's unit and for its {@linkplain #basis basis}.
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

  private Diff(
      List<Compared> parts,
      List<Diagnostic> unmatched,
      OptionalDouble gate,
      List<Analysis> opened) {
    this.parts = parts;
    this.findings =
        new Findings(parts.stream().map(Compared::comparison).toList(), unmatched, gate);
    this.opened = opened;
  }

  /**
   * Compares analyses of one event, neither of which is for lines only. The later one's query says
   * what is listed, and it has to stay open while the diff is written. Start-up is told from the
   * work only where the queries keep {@linkplain Query#times times}.
   */
  public static Diff between(Analysis before, Analysis after) throws IOException {
    return of(new Pairing(List.of(before), List.of(after)), List.of());
  }

  /** Reads and compares two sides as {@code hotline diff} does. Close it after use. */
  public static Diff open(Query query, List<Path> before, List<Path> after) throws IOException {
    List<Analysis> opened = new ArrayList<>();
    try {
      return of(new Pairing(read(query, before, opened), read(query, after, opened)), opened);
    } catch (IOException | RuntimeException e) {
      closeAll(opened);
      throw e;
    }
  }

  /** An analysis for each benchmark, or else one for all. */
  private static List<Analysis> read(Query query, List<Path> side, List<Analysis> opened)
      throws IOException {
    int first = opened.size();
    for (String name : Analysis.benchmarks(query, side)) {
      opened.add(Analysis.open(query.copy().times(true).benchmark(name), side));
    }
    if (opened.size() == first) {
      opened.add(Analysis.open(query.copy().times(true), side));
    }
    return List.copyOf(opened.subList(first, opened.size()));
  }

  private static Diff of(Pairing pairing, List<Analysis> opened) throws IOException {
    return new Diff(pairing.compare(), pairing.unmatched(), OptionalDouble.empty(), opened);
  }

  private Comparison first() {
    return parts.get(0).comparison();
  }

  /** A diff for each benchmark that both sides have, the worst first. They close with this one. */
  public List<Diff> benchmarks() {
    return parts.stream()
        .filter(it -> !it.comparison().benchmark().isEmpty())
        .map(it -> new Diff(List.of(it), List.of(), findings.gatePercent(), List.of()))
        .toList();
  }

  /** The name of the benchmark that its figures are of. */
  public Optional<String> benchmark() {
    return Optional.of(first().benchmark()).filter(name -> !name.isEmpty());
  }

  /** What costs count: samples, nanoseconds or bytes. */
  public String unit() {
    return first().scale().unit().toString();
  }

  /** The work that costs are for, as the JSON has it: run, operation, estimate or unknown. */
  public String basis() {
    return first().basis().kind().name().toLowerCase(Locale.ROOT);
  }

  /** All that was sampled, whatever is listed. */
  public Delta total() {
    return Delta.of(first().total());
  }

  /** The same without the JIT's compiling. The verdict and the gate go by it. */
  public Delta program() {
    return Delta.of(first().program());
  }

  /** The significant changes first, and then the largest. */
  public List<ChangedLine> lines() {
    return first().all().lines().stream().map(Diff::lineOf).toList();
  }

  /** The same for the user's own code, with the library time that each line asked for. */
  public List<ChangedLine> ownLines() {
    return first().own().lines().stream().map(Diff::lineOf).toList();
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

  /**
   * This diff with the gate of {@code --fail-above}. It closes with this one.
   *
   * @throws IOException if every run of a side failed, which would pass for a gain
   */
  public Diff failingAbove(double percent) throws IOException {
    if (!Double.isFinite(percent) || percent < 0) {
      throw new IllegalArgumentException(percent + " is not a percentage from 0 up");
    }
    if (findings.parts().stream().anyMatch(Comparison::isOfUnfinishedRuns)) {
      throw new ExplainedException(
          "the gate cannot judge a side whose every run failed or has no end; mend that and record"
              + " it again, or leave out --fail-above");
    }
    return new Diff(parts, findings.unmatched(), OptionalDouble.of(percent), List.of());
  }

  /**
   * Whether it has a gate, and the whole or an own line is significantly slower than that allows.
   */
  public boolean fails() {
    return findings.fails();
  }

  /** What makes the comparison weak, and what was wrong with the sources that were written. */
  public List<Warning> warnings() {
    return Stream.concat(
            Warning.of(findings.diagnostics()).stream(),
            parts.stream()
                .map(Compared::later)
                .flatMap(it -> it.warningsOf(it.sources.diagnostics(), false).stream()))
        .distinct()
        .toList();
  }

  /** Writes it as {@code hotline diff} does, as text, JSON or Markdown. */
  public void write(Report.Format format, Writer out) throws IOException {
    switch (format) {
      case TEXT -> new DiffText(findings, this::sourcesOf, new PlainMarkup(out)).write();
      case MARKDOWN -> new DiffText(findings, this::sourcesOf, new MarkdownMarkup(out)).write();
      case JSON -> DiffJson.write(findings, out);
      default -> throw new IllegalArgumentException("a diff has no format " + format);
    }
  }

  private SourceFinder sourcesOf(Comparison part) {
    return parts.stream()
        .filter(it -> it.comparison().benchmark().equals(part.benchmark()))
        .findFirst()
        .orElseThrow()
        .later()
        .sources;
  }

  /** Closes the analyses that {@link #open} has opened. */
  @Override
  public void close() throws IOException {
    closeAll(opened);
  }

  private static void closeAll(List<Analysis> analyses) throws IOException {
    for (Analysis analysis : analyses) {
      analysis.close();
    }
  }
}
