package dev.hotline.bench.causes;

import static dev.hotline.bench.harness.MarkdownTable.figure;

import dev.hotline.bench.causes.CauseProgram.Answer;
import dev.hotline.bench.harness.MarkdownTable;
import java.util.List;

/** The scores of one suite on one JDK. */
final class CauseReport {
  // A fix that saves less does not show that the marked cause is the program's.
  private static final double LEAST_SAVED = 1.0 / 3;

  private final MarkdownTable table;
  private int scored;
  private int found;
  private int shownRight;
  private int withheld;
  private int shownOnceFixed;

  CauseReport(String title) {
    table =
        new MarkdownTable(
            title,
            List.of(
                "Cause",
                "Its fix saves",
                "Line",
                "Leading kind",
                "Shown",
                "Once fixed",
                "Verdict"));
  }

  /** Takes the part of the program's time that its fix saves, and the answer for that fix. */
  void add(CauseProgram program, double saved, Answer answer, Answer fixed) {
    boolean confirmed = saved >= LEAST_SAVED;
    if (confirmed) {
      scored++;
      found += program.isFoundBy(answer) ? 1 : 0;
      shownRight += program.isShownBy(answer) ? 1 : 0;
      withheld += answer.shown().isEmpty() ? 1 : 0;
      shownOnceFixed += fixed.shown().equals(program.kind()) ? 1 : 0;
    }
    table.row(
        "`" + program.name() + "`",
        List.of(
            program.kind(),
            figure("%.0f%%", 100 * saved),
            answer.line() == program.marked()
                ? "right"
                : answer.line() + ", not " + program.marked(),
            answer.kind() + figure(" %.0f%%", 100 * answer.part()),
            answer.shown().isEmpty() ? "-" : answer.shown(),
            fixed.shown().isEmpty() ? "-" : fixed.shown(),
            !confirmed ? "not scored" : program.isFoundBy(answer) ? "right" : "**wrong**"));
  }

  String render() {
    return """
    %s
    Right line and leading kind: %d of %d. Shown and right: %d. Shown and wrong: %d. Withheld: %d.
    Still shown once fixed: %d.
    """
        .formatted(
            table,
            found,
            scored,
            shownRight,
            scored - shownRight - withheld,
            withheld,
            shownOnceFixed);
  }
}
