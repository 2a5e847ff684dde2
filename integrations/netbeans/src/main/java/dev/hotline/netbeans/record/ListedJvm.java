package dev.hotline.netbeans.record;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row of {@code hotline ps}. */
record ListedJvm(long pid, String user, String java, String name) {
  // A user's name may hold single spaces, and columns are two or more apart.
  private static final Pattern ROW = Pattern.compile(" *(\\d+)  (.*?)  +(\\S+)(?:  +(.*))?");

  /** The newest first, as far as process ids tell. */
  static List<ListedJvm> parse(String table) {
    return table
        .lines()
        .map(ROW::matcher)
        .filter(Matcher::matches)
        .map(
            row ->
                new ListedJvm(
                    Long.parseLong(row.group(1)),
                    row.group(2),
                    row.group(3),
                    row.group(4) == null ? "" : row.group(4)))
        .sorted((one, other) -> Long.compare(other.pid, one.pid))
        .toList();
  }
}
