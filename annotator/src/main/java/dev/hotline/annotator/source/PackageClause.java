package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the package that a source file declares, which tells two files of one name apart. */
final class PackageClause {
  private static final Pattern CLAUSE =
      Pattern.compile(
          "\\G\\s*+(?:@[^\\n;]*+\\s*+)*+package\\s++((?:[^\\s;{.]++\\s*\\.\\s*+)*+[^\\s;{.]++);?");
  private static final int HEAD_CHARS = 8192;

  private PackageClause() {}

  /** The package, or an empty string. Scala may declare it in several clauses. */
  static String of(Source source) {
    StringJoiner name = new StringJoiner(".");
    for (Matcher clause = CLAUSE.matcher(headOf(source)); clause.find(); ) {
      if (!clause.group(1).equals("object")) {
        name.add(clause.group(1).replaceAll("[\\s`]", ""));
      }
    }
    return new String(name.toString().getBytes(ISO_8859_1), UTF_8);
  }

  /** The start of the code, with no comments. */
  private static String headOf(Source source) {
    StringBuilder head = new StringBuilder();
    boolean inComment = false;
    for (Source.Line line : source.lines()) {
      String text = line.bytes();
      for (int i = 0; i < text.length() && head.length() < HEAD_CHARS; i++) {
        if (text.startsWith(inComment ? "*/" : "/*", i)) {
          inComment = !inComment;
          head.append(' ');
          i++;
        } else if (!inComment && (text.startsWith("//", i) || text.startsWith("#!", i))) {
          break;
        } else if (!inComment) {
          head.append(text.charAt(i));
        }
      }
      if (head.length() >= HEAD_CHARS) {
        break;
      }
      if (!head.isEmpty() && head.charAt(head.length() - 1) != '\n') {
        head.append('\n');
      }
    }
    return head.toString();
  }
}
