package dev.hotline.annotator.render.diff;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.render.Words;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** For a comment on a pull request, in GitHub's Markdown, which GitLab and others read too. */
public final class MarkdownMarkup implements Markup {
  private static final int MOST_WARNINGS = 10;

  private final Appendable out;

  public MarkdownMarkup(Appendable out) {
    this.out = out;
  }

  /** As code, in which nothing is markup, a mention or a link. */
  @Override
  public String quote(String text) {
    String plain = Printable.of(text);
    // Readers disagree on whether a bar after a backslash ends a cell, and an entity never does.
    if (plain.contains("\\|")) {
      return plain
          .codePoints()
          .mapToObj(it -> Character.isLetterOrDigit(it) ? Character.toString(it) : "&#" + it + ";")
          .collect(joining("", "<code>", "</code>"));
    }
    String fence = "`";
    while (plain.contains(fence)) {
      fence += "`";
    }
    String padding = fence.length() > 1 || plain.isEmpty() ? " " : "";
    return fence + padding + plain + padding + fence;
  }

  @Override
  public void lead(String sentence) throws IOException {
    out.append("**").append(sentence).append("**\n\n");
  }

  @Override
  public void paragraph(List<String> lines) throws IOException {
    out.append(String.join("\\\n", lines)).append("\n\n");
  }

  @Override
  public void table(String title, int figures, List<List<String>> rows) throws IOException {
    out.append("#### ").append(title).append("\n\n");
    writeRow(rows.get(0));
    writeRow(
        IntStream.range(0, rows.get(0).size())
            .mapToObj(it -> it < figures ? "--:" : "---")
            .toList());
    for (List<String> row : rows.subList(1, rows.size())) {
      writeRow(row);
    }
    out.append('\n');
  }

  private void writeRow(List<String> cells) throws IOException {
    out.append(
        cells.stream().map(it -> it.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
  }

  /** The reader of a comment does not see stderr. */
  @Override
  public void warnings(List<String> all) throws IOException {
    if (!all.isEmpty()) {
      out.append("<details><summary>" + Words.counted(all.size(), "warning") + "</summary>\n\n");
      for (String warning : all.subList(0, Math.min(MOST_WARNINGS, all.size()))) {
        out.append("- ").append(quote(warning)).append('\n');
      }
      out.append("\n</details>\n");
    }
  }
}
