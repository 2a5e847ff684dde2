package dev.hotline.annotator.render.text;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What one line has of each event. */
public record EventShares(List<Row> rows) {
  /** One event, in which the line may be on no sampled stack. */
  public record Row(Overview overview, Optional<LineCost> line, String why) {}

  /** Writes nothing for a single event. */
  void write(Event explained, Appendable out) throws IOException {
    if (rows.size() < 2) {
      return;
    }
    boolean anyWhy = rows.stream().anyMatch(it -> !it.why.isEmpty());
    TextTable table = new TextTable(3, "self", "%", "total", "event", anyWhy ? "why" : "");
    for (Row row : rows.stream().sorted(comparing(it -> it.overview.event())).toList()) {
      long self = row.line.map(LineCost::cost).map(Cost::self).orElse(0L);
      long total = row.line.map(LineCost::cost).map(Cost::total).orElse(0L);
      table.add(
          row.overview.amount(self),
          Words.percent(row.overview.percent(self)),
          Words.percent(row.overview.percent(total)),
          row.overview.event(),
          row.why);
    }
    table.write(
        out.append("\nIn each event (the rest is of " + explained + "; --event chooses)\n"));
  }
}
