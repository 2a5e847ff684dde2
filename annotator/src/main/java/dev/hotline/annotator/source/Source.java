package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source file that was found. Its lines hold one char for each byte, so that they can be searched
 * and written out unchanged with no knowledge of their charset.
 *
 * @param location a path, or an archive and an entry as {@code src.zip!/a/B.java}
 * @param file the file itself, unless it is in an archive
 */
public record Source(String location, Optional<Path> file, List<Line> lines) {
  private static final String BOM = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  /** A line, and its terminator, which the last line may lack. */
  public record Line(String bytes, String end) {}

  static Source of(String location, Optional<Path> file, byte[] content) {
    String bytes = new String(content, ISO_8859_1);
    List<Line> lines = new ArrayList<>();
    int start = bytes.startsWith(BOM) ? BOM.length() : 0;
    for (Matcher end = LINE_END.matcher(bytes); end.find(); start = end.end()) {
      lines.add(new Line(bytes.substring(start, end.start()), end.group()));
    }
    if (start < bytes.length()) {
      lines.add(new Line(bytes.substring(start), ""));
    }
    return new Source(location, file, List.copyOf(lines));
  }

  /** A line as UTF-8 text, counting from 1. It is empty if the file has no such line. */
  public String text(int number) {
    return number < 1 || number > lines.size()
        ? ""
        : new String(lines.get(number - 1).bytes().getBytes(ISO_8859_1), UTF_8);
  }
}
