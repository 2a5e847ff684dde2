package dev.hotline.annotator.render;

import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns of text: figures to the right, and then names to the left. */
public final class TextTable {
  private final int figures;
  private final List<List<String>> rows = new ArrayList<>();

  /** The first {@code figures} columns are right-aligned. */
  public TextTable(int figures, String... headings) {
    this.figures = figures;
    add((Object[]) headings);
  }

  public void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> Printable.of(cell.toString())).toList());
  }

  public void write(Appendable out) throws IOException {
    write(0, out);
  }

  /** For a table that follows one with the same columns. */
  public void writeWithoutHeadings(Appendable out) throws IOException {
    write(1, out);
  }

  private void write(int first, Appendable out) throws IOException {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    for (List<String> row : rows.subList(first, rows.size())) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        if (widths[column] == 0) {
          continue; // It does not apply to this table.
        }
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.append("  ").append(column < figures ? padding + cell : cell + padding);
      }
      out.append(line.toString().stripTrailing()).append('\n');
    }
  }
}
