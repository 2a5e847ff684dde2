package dev.hotline.annotator.render.diff;

import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.diff.Basis;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.InliningChange;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.LineCost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What changed in one comparison, and then the largest of what may be chance. */
final class ChangeTables {
  private static final int MOST_LINES = 20;
  private static final int MOST_OTHERS = 5;
  private static final int MOST_DOUBTFUL = 3;

  // Of the whole. What is not a leading line has to reach it to be worth a row.
  private static final double NOTABLE_SHARE = 0.02;

  private final Comparison diff;
  private final ComparisonWords words;
  private final Excerpts earlier;
  private final Excerpts later;
  private final Markup out;

  ChangeTables(Comparison diff, SourceFinder sources, Markup out) {
    this.diff = diff;
    this.words = new ComparisonWords(diff, out);
    this.earlier = new Excerpts(diff.before().tally(), sources);
    this.later = new Excerpts(diff.after().tally(), sources);
    this.out = out;
  }

  void write() throws IOException {
    boolean own = diff.own().isSampled();
    List<Change<MatchedSite>> changed = having(true, diff.leading().lines());
    if (changed.isEmpty() && diff.program().significant()) {
      out.paragraph(List.of("No line" + (own ? " of yours" : "") + " changed significantly."));
    }
    writeLines(
        own
            ? "Your lines that changed, with the library time that each asked for"
            : "Lines that changed",
        changed,
        MOST_LINES);
    writeRows(
        "Methods that changed in no one line",
        notable(having(true, diff.leading().methods()).stream().filter(it -> !hasAny(it, changed))),
        MOST_OTHERS,
        this::cellsOfMethod,
        "method");
    writeRows(
        "Changed elsewhere",
        notable(
            Stream.concat(
                    own ? diff.libraries().stream() : Stream.empty(),
                    diff.other().stream().filter(it -> !it.subject().equals("JIT")))
                .filter(it -> it.verdict().significant())),
        MOST_OTHERS,
        name -> List.of(out.quote(name)),
        "what");
    writeLines(
        diff.basis().kind() == Basis.Kind.UNKNOWN
            ? "Largest differences, for work that may not be the same"
            : "Largest differences that are not significant",
        notable(having(false, diff.leading().lines()).stream()),
        MOST_DOUBTFUL);
    writeInlining();
  }

  private static <T> List<Change<T>> having(boolean significant, List<Change<T>> rows) {
    return rows.stream().filter(row -> row.verdict().significant() == significant).toList();
  }

  private <T> List<Change<T>> notable(Stream<Change<T>> rows) {
    return rows.filter(
            it -> Math.abs(it.verdict().least()) > NOTABLE_SHARE * diff.program().before())
        .sorted(comparingDouble(it -> -Math.abs(it.verdict().change())))
        .toList();
  }

  private static boolean hasAny(Change<MatchedSite> method, List<Change<MatchedSite>> lines) {
    return lines.stream()
        .anyMatch(it -> it.subject().site().method().equals(method.subject().site().method()));
  }

  private void writeLines(String title, List<Change<MatchedSite>> rows, int most)
      throws IOException {
    writeRows(title, rows, most, this::cellsOfLine, "line", "source");
  }

  private <T> void writeRows(
      String title,
      List<Change<T>> rows,
      int most,
      Function<T, List<String>> names,
      String... headings)
      throws IOException {
    List<List<String>> cells = new ArrayList<>(List.of(ComparisonWords.headings(headings)));
    rows.stream()
        .limit(most)
        .forEach(it -> cells.add(words.row(it.verdict(), names.apply(it.subject()))));
    if (!rows.isEmpty()) {
      out.table(Words.heading(title, most, rows.size()).strip(), ComparisonWords.FIGURES, cells);
    }
  }

  private List<String> cellsOfLine(MatchedSite spot) {
    return List.of(out.quote(nameOf(spot)), out.quote(sourceOf(spot)));
  }

  private List<String> cellsOfMethod(MatchedSite spot) {
    return List.of(
        out.quote(Words.signature(spot.site().method())) + (spot.removed() ? " (removed)" : ""));
  }

  private static String nameOf(MatchedSite spot) {
    Site site = spot.site();
    return site.file().name()
        + ":"
        + site.line()
        + spot.earlier()
            .filter(was -> was.line() != site.line())
            .map(was -> " (was " + was.line() + ")")
            .orElse("");
  }

  /** Today's source shows a line only if it fits the side that the line's number is from. */
  private String sourceOf(MatchedSite spot) {
    Site site = spot.site();
    if (spot.removed()) {
      return "(removed, in " + site.method().qualifiedName() + ")";
    }
    boolean sampledLater = !diff.after().tally().spans().in(site.file()).isEmpty();
    boolean moved = spot.earlier().filter(was -> was.line() != site.line()).isPresent();
    return (sampledLater || moved ? later : earlier).of(LineCost.unsampled(site));
  }

  private void writeInlining() throws IOException {
    List<InliningChange> hot = diff.inlining().stream().filter(InliningChange::mayMatter).toList();
    List<String> lines = new ArrayList<>();
    lines.add(Words.heading("Calls whose inlining changed", MOST_OTHERS, hot.size()).strip());
    for (InliningChange change : hot.subList(0, Math.min(MOST_OTHERS, hot.size()))) {
      lines.add("  " + String.join("  ", cellsOfLine(change.spot())));
      lines.add("    " + out.quote(change.callee().qualifiedName()) + ", by " + change.tier());
      lines.add("      before: " + out.quote(wordsFor(change.before())));
      lines.add("      after:  " + out.quote(wordsFor(change.after())));
    }
    if (!hot.isEmpty()) {
      out.paragraph(lines);
    }
  }

  private static String wordsFor(InliningChange.State state) {
    Call call = state.call();
    int runs = state.inlined() ? state.inlinedRuns() : state.runs() - state.inlinedRuns();
    return call.outcome()
        + (state.runs() > 1 ? " in " + runs + " of " + state.runs() + " runs" : "")
        + (call.reason().text().isEmpty() ? "" : ", " + call.reason());
  }
}
