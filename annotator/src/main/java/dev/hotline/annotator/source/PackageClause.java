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
  private static final Pattern NO_PART_OF_A_NAME = Pattern.compile("[\\s`]");
  private static final int FIRST_LINES = 64;

  private PackageClause() {}

  /** The package, or an empty string. Scala may declare it in several clauses. */
  static String of(Source source) {
    StringJoiner name = new StringJoiner(".");
    for (Matcher clause = CLAUSE.matcher(headOf(source)); clause.find(); ) {
      if (!clause.group(1).equals("object")) {
        name.add(NO_PART_OF_A_NAME.matcher(clause.group(1)).replaceAll(""));
      }
    }
    return new String(name.toString().getBytes(ISO_8859_1), UTF_8);
  }

  /** Enough of the code to be past the clause, however long the licence above it is. */
  private static String headOf(Source source) {
    for (int lines = FIRST_LINES; ; lines *= 4) {
      String head = new Code(source, lines).text();
      if (lines >= source.lines().size() || head.contains("\nimport ") || head.contains("{")) {
        return head.strip();
      }
    }
  }
}
