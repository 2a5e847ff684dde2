package dev.hotline.util;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern over whole names: {@code *} is any text, {@code ?} a character, {@code [a-c]} a set.
 */
public final class Glob {
  private static final Pattern TOKEN = Pattern.compile("(?s)\\[([!^]?)([^\\]]+)]|\\*+|.");

  // A regular expression is matched by recursion, a level for each of its parts.
  private static final int MAX_CHARS = 1000;

  private final Pattern pattern;

  /**
   * Compiles a glob.
   *
   * @throws IllegalArgumentException with the cause, in words that can follow the glob
   */
  public Glob(String glob) {
    if (glob.length() > MAX_CHARS) {
      throw new IllegalArgumentException("is over the limit of 1,000 characters");
    }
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
    try {
      this.pattern = Pattern.compile(regex + "\\z)");
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("has a [set] that is not valid", e);
    }
  }

  public boolean matches(String name) {
    return pattern.matcher(name).matches();
  }
}
