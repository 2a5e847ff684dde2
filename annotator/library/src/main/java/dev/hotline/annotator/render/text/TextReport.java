package dev.hotline.annotator.render.text;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.util.Durations;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The hottest lines with their source, and then the methods, the files and the rest. */
public final class TextReport {
  public static final int SUMMARY_LINES = 10;
  public static final int REPORT_LINES = 30;

  /** Of each of several events, which have to share a screen. */
  public static final int FEW_LINES = 4;

  private static final int SUMMARY_OTHER_ROWS = 5;
  private static final double SUMMARY_OTHER_PERCENT = 5;
  private static final int METHODS = 20;
  private static final int FILES = 10;

  private final Tally tally;
  private final Overview overview;
  private final OwnTally own;
  private final Excerpts excerpts;
  private final LineTables tables;

  public TextReport(Tally tally, OwnTally own, SourceFinder sources) {
    this.tally = tally;
    this.overview = tally.overview();
    this.own = own;
    this.excerpts = new Excerpts(tally, sources);
    this.tables = new LineTables(tally, own, excerpts);
  }

  /** The first line of what {@code run} prints when its command has ended. */
  public void writeSampling(Appendable out) throws IOException {
    out.append("hotline: ").append(Header.sampling(overview)).append('\n');
  }

  /** Says that a profile has several runs, if it has. */
  public void writeRuns(Appendable out) throws IOException {
    List<Repeat> runs = Repeat.in(overview.recordings());
    if (runs.size() > 1) {
      out.append(
          runs.stream()
              .map(run -> Durations.format(run.elapsedNanos()))
              .collect(
                  joining(
                      ", ",
                      "hotline: these are the sums of " + runs.size() + " runs, which took ",
                      "\n")));
    }
  }

  public void writeSummary(Appendable out) throws IOException {
    for (String line : Header.leftOut(overview)) {
      out.append(line).append('\n');
    }
    out.append(Header.work(overview).map(line -> line + "\n").orElse(""));
    out.append(Header.idle(overview).map(row -> row + "\n").orElse(""));
    out.append(Header.ownCode(own.code())).append('\n');
    tables.write(SUMMARY_LINES, SUMMARY_OTHER_ROWS, out);
    tables.writeRows(
        "On no listed line",
        "what",
        tally.other().stream()
            .filter(row -> overview.percent(row.self()) >= SUMMARY_OTHER_PERCENT)
            .toList(),
        out);
    new CountTables(tally, excerpts).writeLines(SUMMARY_LINES, out);
  }

  /** What comes before the few lines of each of several events. */
  public void writePreface(Appendable out) throws IOException {
    for (String line : Header.leftOut(overview)) {
      out.append(line).append('\n');
    }
    out.append(Header.ownCode(own.code())).append('\n');
  }

  /** The heading of one of several events. */
  public void writeEvent(Appendable out) throws IOException {
    out.append("\n" + overview.event() + ": " + Header.sampling(overview) + "\n");
  }

  /** The few lines below that heading. */
  public void writeFew(boolean isFirst, Appendable out) throws IOException {
    tables.writeFew(FEW_LINES, isFirst, out);
    if (isFirst) {
      new CountTables(tally, excerpts).writeLines(FEW_LINES, out);
    }
  }

  public void write(Appendable out) throws IOException {
    for (String line : Header.lines(overview)) {
      out.append(line).append('\n');
    }
    out.append(Header.ownCode(own.code())).append('\n');
    tables.write(REPORT_LINES, REPORT_LINES, out);

    TextTable methods = new TextTable(4, "self", tables.perOperation(), "%", "total", "method");
    for (MethodCost method : tally.methods().stream().limit(METHODS).toList()) {
      addRow(methods, method.cost(), method.file().versioned(Words.signature(method.method())));
    }
    out.append(heading("methods", METHODS, tally.methods().stream().map(MethodCost::cost)));
    methods.write(out);

    TextTable files = new TextTable(4, "self", tables.perOperation(), "%", "total", "file");
    for (FileCost file : tally.files().stream().limit(FILES).toList()) {
      addRow(files, file.cost(), file.file().versioned(file.file().path()));
    }
    out.append(heading("files", FILES, tally.files().stream().map(FileCost::cost)));
    files.write(out);

    tables.writeRows("On no listed line", "what", tally.other(), out);
    CountTables counts = new CountTables(tally, excerpts);
    counts.writeLines(REPORT_LINES, out);
    counts.writeMethods(METHODS, out);
  }

  private String heading(String things, int shown, Stream<Cost> costs) {
    return Words.heading(
        "Hottest " + things, shown, costs.filter(cost -> tally.order().of(cost) > 0).count());
  }

  private void addRow(TextTable table, Cost cost, String name) {
    if (tally.order().of(cost) > 0) {
      table.add(
          overview.amount(cost.self()),
          overview.amountPerOperation(cost.self()),
          tables.percent(cost.self()),
          tables.percent(cost.total()),
          name);
    }
  }
}
