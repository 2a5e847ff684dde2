package dev.hotline.annotator.render.text;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.OtherCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.OwnTally.OwnLine;
import dev.hotline.annotator.tally.Tally;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The user's own lines, the time that none of them asked for, and the hottest lines anywhere. */
record LineTables(Tally tally, OwnTally own, Excerpts excerpts) {
  // Less would show as 0.0%.
  private static final double LEAST_LINE_PERCENT = 0.05;
  private static final double LEAST_LIBRARY_PERCENT = 1;
  private static final double LEAST_AMONG_FEW_PERCENT = 0.5;

  /** Writes up to so many own lines, and so many of the others. */
  void write(int ownLines, int otherRows, Appendable out) throws IOException {
    List<OwnLine> lines =
        own.hottestLines(ownLines).stream()
            .filter(
                line ->
                    tally.overview().percent(tally.order().of(line.cost().cost()))
                        >= LEAST_LINE_PERCENT)
            .toList();
    if (lines.isEmpty()) {
      writeAnywhere("Hottest lines", ownLines, out);
      return;
    }
    out.append(
        Words.heading(
            own.isOneList()
                ? "Your hottest lines"
                : "Your lines, with the library time that each asked for",
            lines.size(),
            own.hottestLines(Integer.MAX_VALUE).size()));
    Map<LineCost, String> causes = new LinkedHashMap<>();
    lines.forEach(line -> causes.put(line.cost(), CauseWords.of(line, tally.overview().event())));
    tableOf(causes).write(out);
    List<OtherCost> libraries =
        own.libraries().stream()
            .filter(row -> tally.overview().percent(row.self()) >= LEAST_LIBRARY_PERCENT)
            .limit(otherRows)
            .toList();
    writeRows("In libraries, and asked for by no line of yours", "library", libraries, out);
    if (!own.isOneList()) {
      writeAnywhere("Hottest lines anywhere", otherRows, out);
    }
  }

  /** Only the leading lines: the user's own, or if none of them counts, the hottest anywhere. */
  void writeFew(int most, boolean withHeadings, Appendable out) throws IOException {
    Overview overview = tally.overview();
    Map<LineCost, String> lines = new LinkedHashMap<>();
    own.hottestLines(most).stream()
        .filter(line -> overview.percent(line.cost().cost().self()) >= LEAST_AMONG_FEW_PERCENT)
        .forEach(line -> lines.put(line.cost(), CauseWords.of(line, overview.event())));
    if (lines.isEmpty()) {
      tally.hottestLines(most).forEach(line -> lines.put(line, CauseWords.of(own.objectsOf(line))));
    }
    if (withHeadings) {
      tableOf(lines).write(out);
    } else {
      tableOf(lines).writeWithoutHeadings(out);
    }
  }

  private void writeAnywhere(String title, int most, Appendable out) throws IOException {
    Map<LineCost, String> lines = new LinkedHashMap<>();
    tally.hottestLines(most).forEach(line -> lines.put(line, CauseWords.of(own.objectsOf(line))));
    out.append(Words.heading(title, most, tally.hottestLines(Integer.MAX_VALUE).size()));
    tableOf(lines).write(out);
  }

  /** Takes each line with its cause. */
  private TextTable tableOf(Map<LineCost, String> lines) {
    Overview overview = tally.overview();
    String why = lines.values().stream().allMatch(String::isEmpty) ? "" : "why";
    TextTable table =
        new TextTable(5, "self", perOperation(), "%", "error", "total", "line", why, "source");
    lines.forEach(
        (line, cause) -> {
          long self = line.cost().self();
          table.add(
              overview.amount(self),
              overview.amountPerOperation(self),
              percent(self),
              Words.format("+-%.1f", overview.errorPoints(self)),
              percent(line.cost().total()),
              line.file().versioned(nameOf(line.file(), lines.keySet()) + ":" + line.line()),
              cause,
              excerpts.of(line));
        });
    return table;
  }

  /** A file's name, with its package where another of the table has that name too. */
  private static String nameOf(SourceFile file, Set<LineCost> table) {
    boolean shared =
        table.stream()
            .map(LineCost::file)
            .anyMatch(
                other -> !other.path().equals(file.path()) && other.name().equals(file.name()));
    return shared ? file.path() : file.name();
  }

  /** Writes nothing if there are no rows. */
  void writeRows(String title, String column, List<OtherCost> rows, Appendable out)
      throws IOException {
    if (!rows.isEmpty()) {
      TextTable table = new TextTable(3, "self", perOperation(), "%", column);
      rows.forEach(
          row ->
              table.add(
                  tally.overview().amount(row.self()),
                  tally.overview().amountPerOperation(row.self()),
                  percent(row.self()),
                  row.name()));
      table.write(out.append('\n').append(title).append('\n'));
    }
  }

  /** The heading of a column that only a profile with operations has. */
  String perOperation() {
    return tally.overview().perOperation(0).isPresent() ? "per op" : "";
  }

  String percent(long weight) {
    return Words.percent(tally.overview().percent(weight));
  }
}
