package dev.hotline.cli.ide;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes new text look like the file that it goes into. */
final class Indentation {
  private static final Pattern LEVEL = Pattern.compile("(?m)(?:^|\\G) {2}");
  private static final Pattern INDENTED = Pattern.compile("(?m)^([ \\t]+)[<\"]");

  private final String newline;
  private final String unit;

  Indentation(String text) {
    Matcher first = INDENTED.matcher(text);
    this.newline = text.contains("\r\n") ? "\r\n" : "\n";
    this.unit = first.find() ? first.group(1) : "    ";
  }

  /** A line end, and the indentation of a depth. */
  String lineAt(int depth) {
    return newline + unit.repeat(depth);
  }

  /** Text that has two spaces for each level, to follow {@link #lineAt} of the same depth. */
  String shaped(String text, int depth) {
    return LEVEL.matcher(text.strip()).replaceAll(unit).replace("\n", lineAt(depth));
  }

  /** Puts text before a closing bracket or tag at an offset, which ends up on its own line. */
  String insertBefore(String text, int offset, String entry, int depth) {
    String head = text.substring(0, offset);
    int lineStart = head.lastIndexOf('\n') + 1;
    String line = unit.repeat(depth) + shaped(entry, depth);
    return head.substring(lineStart).isBlank()
        ? head.substring(0, lineStart) + line + newline + text.substring(lineStart)
        : head + newline + line + lineAt(depth - 1) + text.substring(offset);
  }
}
