package dev.hotline.format;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern over whole names: {@code *} is any text, {@code ?} a character, {@code [a-c]} a set.
 */
public final class Glob {
  private static final Pattern TOKEN = Pattern.compile("(?s)\\[([!^]?)([^\\]]+)]|\\*+|.");

  private final Pattern pattern;

  /**
   * Compiles a glob.
   *
   * @throws IllegalArgumentException if a set has a range that runs backwards
   */
  public Glob(String glob) {
    // Each piece after a star is matched once, at its first place, so nothing backtracks.
    StringBuilder regex = new StringBuilder("(?s)(?>");
    for (Matcher token = TOKEN.matcher(glob); token.find(); ) {
      if (token.group(2) != null) {
        String members = token.group(2).replaceAll("[\\\\\\[&^]", "\\\\$0");
        regex.append(token.group(1).isEmpty() ? "[" : "[^").append(members).append(']');
      } else if (token.group().startsWith("*")) {
        regex.append(")(?>.*?");
      } else {
        regex.append(token.group().equals("?") ? "." : Pattern.quote(token.group()));
      }
    }
    this.pattern = Pattern.compile(regex + "\\z)");
  }

  public boolean matches(String name) {
    return pattern.matcher(name).matches();
  }
}
