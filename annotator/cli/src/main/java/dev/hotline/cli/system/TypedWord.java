package dev.hotline.cli.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * An argument of {@code run} on Windows, where each program expands wildcards for itself. Our own
 * JVM has done so too, so {@code hotline.cmd} also leaves the line in a variable.
 *
 * @param isPattern whether it has a wildcard outside quotes
 */
record TypedWord(String text, boolean isPattern) {
  static final String VARIABLE = "HOTLINE_ARGUMENTS";

  private static final Pattern WORD =
      Pattern.compile("(?:\\\\[\\\\\"]|\"(?:\\\\[\\\\\"]|[^\"])*+\"?|[^ \t])++");
  private static final Pattern PART = Pattern.compile("(?s)(\\\\*+)\"|\\\\++|.");

  /** Splits the line as {@code java.exe} does. There are none without the variable. */
  static List<TypedWord> allOf(Map<String, String> environment) {
    String line = Windows.variable(environment, VARIABLE).orElse("");
    return WORD.matcher(line).results().map(word -> of(word.group())).toList();
  }

  private static TypedWord of(String typed) {
    StringBuilder text = new StringBuilder();
    boolean isPattern = false;
    boolean inQuotes = false;
    int closedAt = -1;
    for (MatchResult part : PART.matcher(typed).results().toList()) {
      String slashes = part.group(1);
      if (slashes == null) {
        isPattern |= !inQuotes && "*?".contains(part.group());
        text.append(part.group());
        continue;
      }
      boolean isEscaped = slashes.length() % 2 == 1;
      boolean isDoubled = slashes.isEmpty() && part.start() == closedAt;
      text.append("\\".repeat(slashes.length() / 2)).append(isEscaped || isDoubled ? "\"" : "");
      if (!isEscaped) {
        closedAt = inQuotes ? part.end() : -1;
        inQuotes = !inQuotes;
      }
    }
    return new TypedWord(text.toString(), isPattern);
  }

  /** A command's arguments, which end the typed line. Those that we have put first are text. */
  static List<TypedWord> matching(List<String> arguments, List<TypedWord> typed) {
    List<TypedWord> words = new ArrayList<>();
    int at = typed.size() - arguments.size();
    for (String argument : arguments) {
      boolean isTyped = at >= 0 && typed.get(at).text().equals(argument);
      words.add(isTyped ? typed.get(at) : new TypedWord(argument, false));
      at++;
    }
    return words;
  }
}
