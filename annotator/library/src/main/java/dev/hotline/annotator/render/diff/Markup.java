package dev.hotline.annotator.render.diff;

import java.io.IOException;
import java.util.List;

/** How the parts of a diff are laid out. A text of the user's has to go through {@link #quote}. */
public interface Markup {
  /** A name or a line of source, as a part of a sentence or of a cell. */
  String quote(String text);

  /** The first line of all, or of a benchmark's part. */
  void lead(String sentence) throws IOException;

  void paragraph(List<String> lines) throws IOException;

  /** The first row has the headings, and the first {@code figures} columns are right-aligned. */
  void table(String title, int figures, List<List<String>> rows) throws IOException;

  /** Takes them unquoted. */
  void warnings(List<String> all) throws IOException;
}
