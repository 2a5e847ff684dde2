package dev.hotline.util;

import java.util.regex.Pattern;

/** Makes users' text safe to print. */
public final class Printable {
  // Controls, Unicode's own line ends, and the marks that reorder the text after them.
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}]");

  private Printable() {}

  /** The text with nothing left in it that would move a terminal's cursor or end the line. */
  public static String of(String text) {
    return UNPRINTABLE.matcher(text.replace('\t', ' ')).replaceAll("?");
  }
}
