package dev.hotline.annotator.render.text;

import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.ScoreTally;
import dev.hotline.annotator.tally.ScoreTally.Share;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.List;

/**
 * The lines of a benchmark, in the unit of its score.
 *
 * @param tally of the benchmark's own threads
 * @param most the lines in each table
 */
public record ScoreText(ScoreTally shares, Tally tally, Excerpts excerpts, int most) {
  private static final double LEAST_SHARE = 0.005;
  private static final double LEAST_SHARE_BESIDE = 0.02;

  /** The table that adds up to the score. */
  public void write(Appendable out) throws IOException {
    TextTable table = newTable("why");
    double rest = 0;
    int shown = 0;
    for (Share share : shares.lines()) {
      if (shown < most && share.cost() >= LEAST_SHARE * shares.score()) {
        add(share, table);
        shown++;
      } else {
        rest += share.cost();
      }
    }
    addRow(rest, Words.counted(shares.lines().size() - shown, "more line") + " of yours", table);
    addRow(shares.harness(), "JMH's loop and blackholes, and what has no line", table);
    addRow(
        shares.unsampled(),
        event() == Event.LOCK
            ? "not waiting for a lock"
            : "off the CPU: waiting, paused by the collector, or displaced",
        table);
    table.add(amount(shares.score()), percent(shares.score()), "in all", "", "");
    table.write(out);
  }

  /** The same time by the line that was running, be it a library's. */
  public void writeAnywhere(Appendable out) throws IOException {
    TextTable table = newTable("");
    for (LineCost line : tally.hottestLines(most)) {
      double cost = (double) line.cost().self() * shares.perWeight();
      if (cost >= LEAST_SHARE * shares.score()) {
        table.add(amount(cost), percent(cost), Words.line(line.site()), "", excerpts.of(line));
      }
    }
    table.write(
        out.append(
            "\n  The same %s, by the hottest lines anywhere\n"
                .formatted(event().isInBytes() ? "bytes" : "time")));
  }

  /** Writes nothing if the other threads did little. */
  public void writeBeside(List<Share> rows, Appendable out) throws IOException {
    List<Share> large =
        rows.stream()
            .filter(it -> it.cost() > LEAST_SHARE_BESIDE * shares.score())
            .limit(most)
            .toList();
    if (!large.isEmpty()) {
      TextTable table = newTable(large.stream().anyMatch(it -> it.line().isPresent()) ? "why" : "");
      large.forEach(row -> add(row, table));
      table.write(out.append("\n  On other threads meanwhile, and so not in that sum\n"));
    }
  }

  private TextTable newTable(String why) {
    return new TextTable(2, event().isInBytes() ? "B/op" : "ns/op", "%", "line", why, "source");
  }

  private void add(Share share, TextTable table) {
    share
        .line()
        .ifPresentOrElse(
            line ->
                table.add(
                    amount(share.cost()),
                    percent(share.cost()),
                    Words.line(line.cost().site()),
                    CauseWords.of(line, event()),
                    excerpts.of(line.cost())),
            () -> addRow(share.cost(), share.name(), table));
  }

  private void addRow(double cost, String name, TextTable table) {
    if (cost > 0) {
      table.add(
          amount(cost), percent(cost), "", "", name.matches("[(\\[].*") ? name : "(" + name + ")");
    }
  }

  /** With as many decimals as give the score four digits. */
  private String amount(double cost) {
    int decimals = (int) Math.max(0, Math.min(6, 3 - Math.floor(Math.log10(shares.score()))));
    return Words.format("%." + decimals + "f", cost);
  }

  private String percent(double cost) {
    return Words.percent(shares.score() > 0 ? 100 * cost / shares.score() : 0);
  }

  private Event event() {
    return tally.overview().event();
  }
}
