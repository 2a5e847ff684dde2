package dev.hotline.agent;

import dev.hotline.util.Platform;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a path is written in an agent's options, with escapes that begin with {@code %}. */
final class OptionPaths {
  private static final String ESCAPE = "%(?:%|p|u([0-9a-fA-F]{4}))";

  private OptionPaths() {}

  /**
   * The JVM garbles an agent's options where they hold a character beyond 16 bits, and on Windows
   * any that is not ASCII.
   */
  static String escaped(String path) {
    StringBuilder text = new StringBuilder();
    for (char next : path.replace("%", "%%").toCharArray()) {
      boolean garbled =
          Character.isSurrogate(next)
              || (next >= 0x80 && Platform.current().os() == Platform.Os.WINDOWS);
      text.append(garbled ? "%u" + Integer.toHexString(0x10000 | next).substring(1) : next);
    }
    return text.toString();
  }

  static Path parse(String name, long pid) {
    if (!name.contains("%")) {
      return Path.of(name);
    }
    StringBuilder path = new StringBuilder();
    int done = 0;
    for (Matcher escape = Pattern.compile(ESCAPE).matcher(name);
        escape.find();
        done = escape.end()) {
      path.append(name, done, escape.start());
      if (escape.group(1) != null) {
        path.append((char) Integer.parseInt(escape.group(1), 16));
      } else {
        path.append(escape.group().equals("%p") ? Long.toString(pid) : "%");
      }
    }
    return Path.of(path.append(name, done, name.length()).toString());
  }
}
