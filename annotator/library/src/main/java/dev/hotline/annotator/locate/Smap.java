package dev.hotline.annotator.locate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A class's JSR-45 source map. Its default stratum leads from the class file's line numbers to
 * where the code was written: a JSP page, a mixin, an inline function. Kotlin and Scala add a
 * stratum that leads to the call of that function.
 */
final class Smap {
  private static final Pattern FILE = Pattern.compile("(\\+ *)?(\\d{1,9}) (.+)");
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:#(\\d{1,9}))?(?:,(\\d{1,9}))?:(\\d{1,9})(?:,(\\d{1,9}))?");

  private final List<Range> sources;
  private final List<Range> calls;

  /**
   * A line of a file.
   *
   * @param className of a class that was compiled from the file, or what such a class would have
   * @param directory with its last slash, or none if the map gives only the file's name
   */
  record Position(String className, Optional<String> directory, String fileName, int line) {
    /** Kotlin and Scala give a class's name where the standard has the file's path. */
    static Position of(String fileName, Optional<String> path) {
      Optional<String> slashed = path.map(it -> it.replace('\\', '/'));
      return new Position(
          slashed.orElse("").replaceFirst("\\.\\w+$", "").replace('/', '.'),
          slashed.map(it -> it.substring(0, it.lastIndexOf('/') + 1)),
          fileName.substring(fileName.replace('\\', '/').lastIndexOf('/') + 1),
          0);
    }

    Position at(int number) {
      return new Position(className, directory, fileName, number);
    }

    /** Whether it stands for code that has no line of its own. */
    boolean isMadeUp() {
      return className.equals("kotlin.jvm.internal.FakeKt");
    }
  }

  /** Each of {@code count} lines from {@code first} became {@code step} from {@code output}. */
  private record Range(Position first, int count, int output, int step) {
    boolean covers(int line) {
      return line >= output && line - output < (long) count * step;
    }
  }

  Smap(String text) {
    // The header is "SMAP", the generated file, and the default stratum.
    String name = text.lines().skip(2).findFirst().orElse("").strip();
    this.sources = stratum(text, name);
    this.calls = stratum(text, name + "Debug");
  }

  /** Whether it lists the lines of a file, so that the file has no others. */
  boolean maps(String fileName) {
    return sources.stream().anyMatch(range -> range.first().fileName().equals(fileName));
  }

  /** Where the code with a line number of the class file was written. */
  Optional<Position> sourceOf(int line) {
    return rangeOf(sources, line)
        .map(it -> it.first().at(it.first().line() + (line - it.output()) / it.step()));
  }

  /** The outermost call that inlined it. Older compilers give a count here that means nothing. */
  Optional<Position> callOf(int line) {
    return rangeOf(calls, line).map(Range::first);
  }

  private static Optional<Range> rangeOf(List<Range> ranges, int line) {
    return ranges.stream().filter(range -> range.covers(line)).findFirst();
  }

  private static List<Range> stratum(String text, String id) {
    List<Range> ranges = new ArrayList<>();
    Map<Integer, Position> files = new HashMap<>();
    Iterator<String> rows =
        text.lines()
            .map(String::strip)
            .dropWhile(row -> !row.equals("*S " + id))
            .skip(1)
            .iterator();
    String section = "";
    int fileId = 0;
    while (rows.hasNext() && !section.startsWith("*S") && !section.equals("*E")) {
      String row = rows.next();
      Matcher file = FILE.matcher(row);
      Matcher range = RANGE.matcher(row);
      if (row.startsWith("*")) {
        section = row;
      } else if (section.equals("*F") && file.matches()) {
        String name = file.group(3);
        Optional<String> path =
            file.group(1) != null && rows.hasNext()
                ? Optional.of(rows.next())
                : Optional.of(name).filter(it -> it.contains("/"));
        files.put(number(file, 2, 0), Position.of(name, path));
      } else if (section.equals("*L") && range.matches()) {
        fileId = number(range, 2, fileId);
        Position in = files.get(fileId);
        if (in != null) {
          Position first = in.at(number(range, 1, 0));
          ranges.add(
              new Range(first, number(range, 3, 1), number(range, 4, 0), number(range, 5, 1)));
        }
      }
    }
    return ranges;
  }

  private static int number(Matcher match, int group, int otherwise) {
    return match.group(group) == null ? otherwise : Integer.parseInt(match.group(group));
  }
}
