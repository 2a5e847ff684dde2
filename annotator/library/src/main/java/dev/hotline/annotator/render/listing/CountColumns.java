package dev.hotline.annotator.render.listing;

import dev.hotline.annotator.render.text.CountTables;
import dev.hotline.annotator.tally.Executions;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** A listing's column of executions, and with borrowed counts that of the time for each. */
final class CountColumns {
  private static final int EXECUTIONS_WIDTH = 10;
  private static final int NANOS_WIDTH = 8;

  private final Executions executions;
  private final FileCost file;
  private final Map<Integer, String> nanos = new HashMap<>();
  private final int executionsWidth;
  private final int nanosWidth;

  CountColumns(Executions executions, FileCost file) {
    this.executions = executions;
    this.file = file;
    for (LineCost line : file.lines()) {
      nanos.put(line.line(), CountTables.nanos(executions.nanosEach(line)));
    }
    this.executionsWidth =
        Math.max(EXECUTIONS_WIDTH, Long.toString(executions.mostIn(file.file())).length());
    this.nanosWidth =
        Math.max(NANOS_WIDTH, nanos.values().stream().mapToInt(String::length).max().orElse(0));
  }

  /** What follows a line's samples in the margin. It is empty if the profile has no counts. */
  String of(int line) {
    if (executions.isEmpty()) {
      return "";
    }
    OptionalLong times = executions.of(file.file(), line);
    return cell(times.isPresent() ? Long.toString(times.getAsLong()) : "", executionsWidth)
        + (executions.isBorrowed() ? cell(nanos.getOrDefault(line, ""), nanosWidth) : "");
  }

  private static String cell(String text, int width) {
    return " ".repeat(1 + width - text.length()) + text;
  }
}
