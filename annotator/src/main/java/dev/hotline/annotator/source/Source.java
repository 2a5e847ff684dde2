package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A source file that was found. Its lines hold one char for each byte, so that they can be searched
 * and written out unchanged with no knowledge of their charset.
 *
 * @param location a path, or an archive and an entry as {@code src.zip!/a/B.java}
 * @param file the file itself, unless it is in an archive
 */
public record Source(String location, Optional<Path> file, List<Line> lines) {
  private static final String BOM = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  /** A line, and its terminator, which the last line may lack. */
  public record Line(String bytes, String end) {}

  static Source of(String location, Optional<Path> file, byte[] content) {
    String bytes = new String(content, ISO_8859_1);
    List<Line> lines = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < content.length; i++) {
      if (content[i] == '\n' || content[i] == '\r') {
        String end = content[i] == '\n' ? "\n" : bytes.startsWith("\r\n", i) ? "\r\n" : "\r";
        lines.add(new Line(bytes.substring(start, i), end));
        start = i + end.length();
        i = start - 1;
      }
    }
    if (start < bytes.length()) {
      lines.add(new Line(bytes.substring(start), ""));
    }
    return new Source(location, file, List.copyOf(lines));
  }

  boolean isJava() {
    return location.endsWith(".java");
  }

  /** Whether the file has a line of this number, counting from 1. */
  public boolean has(int number) {
    return number >= 1 && number <= lines.size();
  }

  /** A line as UTF-8 text. It is empty if the file has no such line. */
  public String text(int number) {
    return has(number) ? new String(bytes(number).getBytes(ISO_8859_1), UTF_8) : "";
  }

  /** A line's bytes, less the byte order mark that the first may have. */
  String bytes(int number) {
    String bytes = lines.get(number - 1).bytes();
    return number == 1 && bytes.startsWith(BOM) ? bytes.substring(BOM.length()) : bytes;
  }
}
