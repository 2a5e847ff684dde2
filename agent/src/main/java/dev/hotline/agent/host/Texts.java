package dev.hotline.agent.host;

import java.util.ArrayList;
import java.util.List;

/**
 * Takes text apart without {@code String.split}. The JIT has one profile of that for all its
 * callers, and many a program spends its time there.
 */
public final class Texts {
  private Texts() {}

  /** At most {@code limit} parts, of which the last has the rest. Empty parts are kept. */
  public static List<String> split(String text, char separator, int limit) {
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int to = text.indexOf(separator);
        to >= 0 && parts.size() < limit - 1;
        to = text.indexOf(separator, from)) {
      parts.add(text.substring(from, to));
      from = to + 1;
    }
    parts.add(text.substring(from));
    return parts;
  }

  public static List<String> split(String text, char separator) {
    return split(text, separator, Integer.MAX_VALUE);
  }
}
