package dev.hotline.annotator.render.text;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.InliningChange;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.Side;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A comparison for people: what changed, and then the largest of what may be chance. */
public final class DiffText {
  private static final int MOST_ROWS = 30;
  private static final int DOUBTFUL_ROWS = 5;
  private static final double DOUBTFUL_SHARE = 0.005;
  private static final int RUNS_SHOWN = 10;

  private final Comparison diff;
  private final Excerpts earlier;
  private final Excerpts later;

  public DiffText(Comparison diff, SourceFinder sources) {
    this.diff = diff;
    this.earlier = new Excerpts(diff.before().tally(), sources);
    this.later = new Excerpts(diff.after().tally(), sources);
  }

  public void write(Appendable out) throws IOException {
    writeSide("Before: ", diff.before(), out);
    writeSide("After:  ", diff.after(), out);
    writeTotal(out);
    List<Change<MatchedSite>> changed = having(true, diff.lines());
    if (changed.isEmpty()) {
      out.append("\nNo line changed significantly.\n");
    }
    writeRows("Lines that changed", changed, this::cellsOfLine, out, "line", "source");
    writeRows(
        "Methods that changed", having(true, diff.methods()), this::cellsOfMethod, out, "method");
    writeRows("Changed on no line", having(true, diff.other()), List::of, out, "what");
    double least = Math.max(1, DOUBTFUL_SHARE * diff.total().before());
    writeRows(
        "Largest differences that are not significant",
        having(false, diff.lines()).stream()
            .filter(line -> Math.abs(line.verdict().change()) > least)
            .limit(DOUBTFUL_ROWS)
            .toList(),
        this::cellsOfLine,
        out,
        "line",
        "source");
    writeInlining(out);
  }

  private static <T> List<Change<T>> having(boolean significant, List<Change<T>> rows) {
    return rows.stream().filter(row -> row.verdict().significant() == significant).toList();
  }

  private void writeSide(String label, Side side, Appendable out) throws IOException {
    Overview overview = side.tally().overview();
    List<String> versions = overview.values(Fact.JAVA_VERSION);
    int runs = side.runs().size();
    String line =
        label
            + side.name()
            + (versions.isEmpty() ? "" : ", Java " + String.join(" and ", versions))
            + ", engine "
            + overview.engine()
            + ", "
            + Words.counted(runs, "run")
            + ": "
            + side.costs().stream().limit(RUNS_SHOWN).map(this::amount).collect(joining(", "))
            + (runs > RUNS_SHOWN ? ", ..." : "");
    out.append(Printable.of(line)).append('\n');
  }

  private void writeTotal(Appendable out) throws IOException {
    Verdict total = diff.total();
    String measure = diff.event().measure();
    out.append(
        Words.format(
            "%S%s per run: %s to %s, %s +-%s (%s), %s\n",
            measure.substring(0, 1),
            measure.substring(1),
            amount(total.before()),
            amount(total.after()),
            signed(total.change()),
            amount(total.margin()),
            percent(total),
            total.significant() ? "significant" : "not significant"));
    if (diff.mayBeDrift()) {
      out.append(
          "That is more than the runs vary, but a machine's speed can drift as much. To tell, record"
              + " the two sides in turns.\n");
    }
    if (!diff.knowsVariation()) {
      out.append("With one run a side, the variation between runs is unknown.\n");
    }
  }

  private <T> void writeRows(
      String title,
      List<Change<T>> rows,
      Function<T, List<String>> names,
      Appendable out,
      String... headings)
      throws IOException {
    if (rows.isEmpty()) {
      return;
    }
    List<String> columns = new ArrayList<>(List.of("before", "after", "change", "error", "%"));
    int figures = columns.size();
    columns.addAll(List.of(headings));
    TextTable table = new TextTable(figures, columns.toArray(String[]::new));
    for (Change<T> row : rows.subList(0, Math.min(MOST_ROWS, rows.size()))) {
      Verdict verdict = row.verdict();
      List<String> cells = new ArrayList<>();
      cells.add(amount(verdict.before()));
      cells.add(amount(verdict.after()));
      cells.add(signed(verdict.change()));
      cells.add("+-" + amount(verdict.margin()));
      cells.add(percent(verdict));
      cells.addAll(names.apply(row.subject()));
      table.add(cells.toArray());
    }
    table.write(out.append(Words.heading(title, MOST_ROWS, rows.size())));
  }

  private List<String> cellsOfLine(MatchedSite spot) {
    return List.of(nameOf(spot), sourceOf(spot));
  }

  private List<String> cellsOfMethod(MatchedSite spot) {
    return List.of(Words.signature(spot.site().method()) + (spot.removed() ? " (removed)" : ""));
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
    return (sampledLater || moved ? later : earlier)
        .of(new LineCost(site.file(), site.line(), site.method(), Cost.NONE));
  }

  private void writeInlining(Appendable out) throws IOException {
    List<InliningChange> changes = diff.inlining();
    if (!changes.isEmpty()) {
      out.append(Words.heading("Calls whose inlining changed", MOST_ROWS, changes.size()));
    }
    for (InliningChange change : changes.subList(0, Math.min(MOST_ROWS, changes.size()))) {
      for (String line :
          List.of(
              "  " + nameOf(change.spot()) + "  " + sourceOf(change.spot()),
              "    " + change.callee().qualifiedName() + ", by " + change.tier(),
              "      before: " + wordsFor(change.before()),
              "      after:  " + wordsFor(change.after()))) {
        out.append(Printable.of(line)).append('\n');
      }
    }
  }

  private static String wordsFor(InliningChange.State state) {
    Call call = state.call();
    int runs = state.inlined() ? state.inlinedRuns() : state.runs() - state.inlinedRuns();
    return call.outcome()
        + (state.runs() > 1 ? " in " + runs + " of " + state.runs() + " runs" : "")
        + (call.reason().text().isEmpty() ? "" : ", " + call.reason());
  }

  private String amount(double cost) {
    return diff.scale().format(cost);
  }

  private String signed(double change) {
    return (change > 0 ? "+" : "") + amount(change);
  }

  private static String percent(Verdict verdict) {
    if (verdict.before() == 0) {
      return verdict.after() == 0 ? "+0.0%" : "new";
    }
    return Words.format("%+.1f%%", 100 * verdict.change() / verdict.before());
  }
}
