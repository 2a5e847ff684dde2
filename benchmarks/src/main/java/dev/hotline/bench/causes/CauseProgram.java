package dev.hotline.bench.causes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A nested class of a suite, from its first line to its last, with one line marked as the cause.
 */
record CauseProgram(String file, String name, int first, int last, int marked, String kind) {
  private static final Pattern START = Pattern.compile("  static final class (\\w+)");
  private static final Pattern MARK = Pattern.compile("// cause ([a-z-]+)$");

  /**
   * What Hotline says of a program's hottest line.
   *
   * @param part of the line's time that its leading kind has
   * @param shown the cause in the tables, or an empty string
   */
  record Answer(int line, String kind, double part, String shown) {}

  static List<CauseProgram> allIn(String file, List<String> source) {
    List<CauseProgram> programs = new ArrayList<>();
    for (int first = 1; first <= source.size(); first++) {
      Matcher start = START.matcher(source.get(first - 1));
      if (start.lookingAt()) {
        int last = first + source.subList(first, source.size()).indexOf("  }") + 1;
        for (int line = first; line < last; line++) {
          Matcher mark = MARK.matcher(source.get(line - 1));
          if (mark.find()) {
            programs.add(new CauseProgram(file, start.group(1), first, last, line, mark.group(1)));
          }
        }
      }
    }
    return programs;
  }

  /** Takes a report's {@code own}, which has the hottest line first. */
  Answer answerIn(JsonNode own) {
    for (JsonNode row : own) {
      int line = row.required("line").asInt();
      if (row.required("file").asText().equals(file) && first <= line && line <= last) {
        JsonNode leading = row.required("why").path(0);
        return new Answer(
            line,
            leading.path("kind").asText(),
            leading.path("self").asDouble() / row.required("self").asDouble(),
            row.path("cause").asText(""));
      }
    }
    return new Answer(0, "", 0, "");
  }

  boolean isFoundBy(Answer answer) {
    return answer.line == marked && answer.kind.equals(kind);
  }

  boolean isShownBy(Answer answer) {
    return answer.line == marked && answer.shown.equals(kind);
  }
}
