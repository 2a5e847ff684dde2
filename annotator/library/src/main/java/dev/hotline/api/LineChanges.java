package dev.hotline.api;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Differ;
import dev.hotline.annotator.diff.Input;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.Scale;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.editor.FigureIndex;
import dev.hotline.annotator.editor.FigureIndex.Row;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How each line's self has changed since an earlier profile, in the sense in which it is shown. */
record LineChanges(Map<SourceLine, LineFigure.Shift> shifts, List<Warning> warnings) {
  static LineChanges between(List<Path> earlier, Analysis after, FigureIndex index)
      throws IOException {
    if (earlier.isEmpty()) {
      return new LineChanges(Map.of(), List.of());
    }
    try (Analysis before = Analysis.open(after.query, earlier)) {
      before.requireSamples();
      after.query.progress.at("comparing");
      Set<SourceLine> own = index.rows().filter(Row::own).map(Row::place).collect(toSet());
      Map<SourceLine, LineFigure.Shift> shifts = new HashMap<>();
      List<Warning> warnings = List.of();
      for (boolean blamed : own.isEmpty() ? List.of(false) : List.of(false, true)) {
        Comparison comparison =
            Differ.compare(inputOf(before, blamed), inputOf(after, blamed), View.ALL);
        for (Change<MatchedSite> change : comparison.lines()) {
          SourceLine line = change.subject().site().sourceLine();
          if (!change.subject().removed() && own.contains(line) == blamed) {
            shifts.put(line, shiftOf(change.verdict(), comparison.scale()));
          }
        }
        warnings = Warning.of(comparison.diagnostics());
      }
      return new LineChanges(shifts, warnings);
    }
  }

  private static Input inputOf(Analysis side, boolean blamed) {
    Charges charges = blamed ? side.tallies.ownCharges() : side.tallies.charges();
    return new Input(side.name, charges.listing(View.ALL));
  }

  private static LineFigure.Shift shiftOf(Verdict verdict, Scale scale) {
    return new LineFigure.Shift(
        verdict.significant(),
        verdict.before() == 0
            ? "new"
            : Words.format("%+.0f%%", 100 * verdict.change() / verdict.before()),
        Words.format(
            "%s to %s a run, %s%s +-%s, %ssignificant",
            scale.format(verdict.before()),
            scale.format(verdict.after()),
            verdict.change() > 0 ? "+" : "",
            scale.format(verdict.change()),
            scale.format(verdict.margin()),
            verdict.significant() ? "" : "not "));
  }
}
