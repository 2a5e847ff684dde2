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
 * Kotlin's JSR-45 source map. The compiler numbers inlined code past the end of the class's own
 * file. One stratum leads from those numbers to the inline function, and another to the call.
 */
final class Smap {
  private static final Pattern FILE = Pattern.compile("(\\+ *)?(\\d{1,9}) (.+)");
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,9})(?:#(\\d{1,9}))?(?:,(\\d{1,9}))?:(\\d{1,9})(?:,(\\d{1,9}))?");

  // Stands for code that has no line of its own.
  private static final String FAKE_CLASS = "kotlin.jvm.internal.FakeKt";

  private final List<Range> sources;
  private final List<Range> calls;

  /** A line of a file, with a class that was compiled from that file. */
  record Position(String className, String fileName, int line) {}

  /** Each of {@code count} lines from {@code first} became {@code step} from {@code output}. */
  private record Range(Position first, int count, int output, int step) {
    boolean covers(int line) {
      return line >= output && line - output < (long) count * step;
    }
  }

  Smap(String text) {
    this.sources = stratum(text, "Kotlin");
    this.calls = stratum(text, "KotlinDebug");
  }

  /** Whether it maps nothing, as another language's does not. */
  boolean isEmpty() {
    return sources.isEmpty();
  }

  /** Where the code with a line number of the class file was written. */
  Optional<Position> sourceOf(int line) {
    return rangeOf(sources, line)
        .filter(range -> !range.first().className().equals(FAKE_CLASS))
        .map(
            range ->
                new Position(
                    range.first().className(),
                    range.first().fileName(),
                    range.first().line() + (line - range.output()) / range.step()));
  }

  /** The outermost call that inlined it. Older compilers give a count here that means nothing. */
  Optional<Position> callOf(int line) {
    return rangeOf(calls, line).map(Range::first);
  }

  private static Optional<Range> rangeOf(List<Range> ranges, int line) {
    return ranges.stream().filter(range -> range.covers(line)).findFirst();
  }

  private static List<Range> stratum(String text, String name) {
    List<Range> ranges = new ArrayList<>();
    Map<Integer, Position> files = new HashMap<>();
    Iterator<String> rows =
        text.lines()
            .map(String::strip)
            .dropWhile(row -> !row.equals("*S " + name))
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
        String className = file.group(1) != null && rows.hasNext() ? rows.next() : "";
        files.put(number(file, 2, 0), new Position(className.replace('/', '.'), file.group(3), 0));
      } else if (section.equals("*L") && range.matches()) {
        fileId = number(range, 2, fileId);
        Position in = files.get(fileId);
        if (in != null) {
          Position first = new Position(in.className(), in.fileName(), number(range, 1, 0));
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
