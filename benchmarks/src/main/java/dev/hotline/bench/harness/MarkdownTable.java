package dev.hotline.bench.harness;

import java.util.List;
import java.util.Locale;

/** A Markdown table whose first column is a label and whose other columns are figures. */
public final class MarkdownTable {
  private final StringBuilder text = new StringBuilder();

  public MarkdownTable(String label, List<String> columns) {
    row(label, columns);
    text.append("|---|").append("--:|".repeat(columns.size())).append('\n');
  }

  public static String figure(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }

  public void row(String label, List<String> cells) {
    text.append("| ").append(label).append(" | ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
