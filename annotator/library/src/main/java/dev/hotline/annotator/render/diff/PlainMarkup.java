package dev.hotline.annotator.render.diff;

import dev.hotline.annotator.render.TextTable;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.List;

/** For a terminal. */
public final class PlainMarkup implements Markup {
  private final Appendable out;
  private boolean begun;

  public PlainMarkup(Appendable out) {
    this.out = out;
  }

  @Override
  public String quote(String text) {
    return Printable.of(text);
  }

  @Override
  public void lead(String sentence) throws IOException {
    paragraph(List.of(sentence));
  }

  @Override
  public void paragraph(List<String> lines) throws IOException {
    out.append(begun ? "\n" : "").append(String.join("\n", lines)).append('\n');
    begun = true;
  }

  @Override
  public void table(String title, int figures, List<List<String>> rows) throws IOException {
    paragraph(List.of(title));
    TextTable table = new TextTable(figures, rows.get(0).toArray(String[]::new));
    rows.stream().skip(1).forEach(row -> table.add(row.toArray()));
    table.write(out);
  }

  /** A terminal has them from stderr. */
  @Override
  public void warnings(List<String> all) {}
}
