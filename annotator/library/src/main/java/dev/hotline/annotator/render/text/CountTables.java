package dev.hotline.annotator.render.text;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Executions;
import dev.hotline.annotator.tally.Executions.Count;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.util.Durations;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;

/** The most executed lines and the most invoked methods. */
public record CountTables(Tally tally, Excerpts excerpts) {
  void writeLines(int most, Appendable out) throws IOException {
    Executions executions = tally.executions();
    List<Count> lines = ran(executions.lines(), most);
    if (lines.isEmpty()) {
      return;
    }
    TextTable table =
        new TextTable(
            4,
            "executions",
            "self",
            executions.isBorrowed() ? "ns each" : "",
            since(lines),
            "line",
            "source");
    for (Count count : lines) {
      Site site = count.site();
      LineCost line =
          tally.lines().stream()
              .filter(
                  sampled -> sampled.line() == site.line() && sampled.file().equals(site.file()))
              .findFirst()
              .orElse(LineCost.unsampled(site));
      table.add(
          count.times(),
          line.cost().self(),
          nanos(executions.nanosEach(line)),
          since(count),
          Words.line(site),
          excerpts.of(line));
    }
    table.write(out.append("\nMost executed lines\n"));
  }

  void writeMethods(int most, Appendable out) throws IOException {
    List<Count> methods = ran(tally.executions().methods(), most);
    if (!methods.isEmpty()) {
      TextTable table = new TextTable(2, "invocations", since(methods), "method");
      methods.forEach(
          count -> table.add(count.times(), since(count), Words.signature(count.site().method())));
      table.write(out.append("\nMost invoked methods\n"));
    }
  }

  private static List<Count> ran(List<Count> largestFirst, int most) {
    return largestFirst.stream().limit(most).filter(count -> count.times() > 0).toList();
  }

  private static String since(List<Count> rows) {
    return rows.stream().anyMatch(count -> count.sinceNanos() > 0) ? "counted from" : "";
  }

  private static String since(Count count) {
    return count.sinceNanos() == 0 ? "" : Durations.format(count.sinceNanos());
  }

  public static String nanos(OptionalDouble each) {
    return each.isEmpty()
        ? ""
        : Words.format(each.getAsDouble() < 100 ? "%.2f" : "%.0f", each.getAsDouble());
  }
}
