package dev.hotline.api;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.Scale;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.editor.FigureIndex;
import dev.hotline.annotator.editor.FigureIndex.Row;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.render.Words;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
      Set<SourceLine> own = index.rows().filter(Row::own).map(Row::place).collect(toSet());
      Map<SourceLine, LineFigure.Shift> shifts = new HashMap<>();
      List<Diagnostic> found = new ArrayList<>();
      // A line that several benchmarks ran has the shift of the worst of them.
      for (Pairing.Compared part : new Pairing(List.of(before), List.of(after)).compare()) {
        Comparison comparison = part.comparison();
        found.addAll(comparison.diagnostics());
        if (comparison.isOfUnfinishedRuns()) {
          continue; // A run that is still being recorded would seem faster on every line.
        }
        for (boolean blamed : List.of(false, true)) {
          for (Change<MatchedSite> change :
              (blamed ? comparison.leading() : comparison.all()).lines()) {
            SourceLine line = change.subject().site().sourceLine();
            if (!change.subject().removed() && own.contains(line) == blamed) {
              shifts.putIfAbsent(line, shiftOf(change.verdict(), comparison));
            }
          }
        }
      }
      return new LineChanges(shifts, Warning.of(found));
    } catch (ExplainedException e) {
      // The later profile's own figures stand.
      return new LineChanges(
          Map.of(),
          Warning.of(
              List.of(
                  Diagnostic.of(DiagnosticKind.NOT_COMPARED).with("text", Failures.describe(e)))));
    }
  }

  private static LineFigure.Shift shiftOf(Verdict verdict, Comparison comparison) {
    Scale scale = comparison.scale();
    return new LineFigure.Shift(
        verdict.significant(),
        verdict.before() == 0
            ? "new"
            : Words.format("%+.0f%%", 100 * verdict.change() / verdict.before()),
        Words.format(
            "%s to %s %s, %s%s +-%s, %ssignificant",
            scale.format(verdict.before()),
            scale.format(verdict.after()),
            switch (comparison.basis().kind()) {
              case OPERATION -> "an operation";
              case ESTIMATE -> "for the same work";
              case RUN, UNKNOWN -> "a run";
            },
            verdict.change() > 0 ? "+" : "",
            scale.format(verdict.change()),
            scale.format(verdict.margin()),
            verdict.significant() ? "" : "not "));
  }
}
