package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.profile.SourceFile;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the package that a source file declares, which tells two files of one name apart. */
final class PackageClause {
  private static final Pattern CLAUSE =
      Pattern.compile(
          "\\G\\s*+(?:@[^\\n;]*+\\s*+)*+package\\s++((?:[^\\s;:{.]++\\s*\\.\\s*+)*+[^\\s;:{.]++)[;:]?");
  private static final Pattern NO_PART_OF_A_NAME = Pattern.compile("[\\s`]");
  private static final Pattern RENAMING =
      Pattern.compile("@file:[\\w.]*JvmPackageName\\(\"([\\w.]+)\"");
  private static final Pattern PACKAGE_OBJECT = Pattern.compile("package\\s+object\\s+(\\w+)");
  private static final int FIRST_LINES = 64;

  private PackageClause() {}

  /** Whether classes of a file's package can have been compiled from a source. */
  static boolean admits(Source source, SourceFile file) {
    if (SourceNames.isForeign(file.name())) {
      return source.isAt(file.path());
    }
    String declared = of(source);
    if (file.name().endsWith(".kt")) {
      declared = firstMatch(RENAMING, source).orElse(declared);
    }
    String wanted = file.packageName();
    if (declared.equals(wanted) || !file.name().endsWith(".scala")) {
      return declared.equals(wanted);
    }
    // A Scala file may open further packages below its own, as a package object does.
    return declared.isEmpty()
        ? firstMatch(PACKAGE_OBJECT, source).equals(Optional.of(wanted))
        : wanted.startsWith(declared + ".");
  }

  private static Optional<String> firstMatch(Pattern pattern, Source source) {
    return IntStream.rangeClosed(1, source.lineCount())
        .mapToObj(line -> pattern.matcher(source.bytes(line)))
        .filter(Matcher::lookingAt)
        .map(match -> match.group(1))
        .findFirst();
  }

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
      if (lines >= source.lineCount() || head.contains("\nimport ") || head.contains("{")) {
        return head.strip();
      }
    }
  }
}
