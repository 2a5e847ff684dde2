package dev.hotline.annotator.render;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** How names and numbers are written. */
public final class Words {
  // Controls, Unicode's own line ends, and the marks that reorder the text after them.
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}]");

  private Words() {}

  /** Users' text with nothing left in it that would move a terminal's cursor or end the line. */
  public static String printable(String text) {
    return UNPRINTABLE.matcher(text.replace('\t', ' ')).replaceAll("?");
  }

  /** A word that a POSIX shell reads back as the same text. */
  public static String shellQuoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** As Java declares it: {@code int a.B.next(long, java.lang.String)}. */
  public static String signature(Method method) {
    try {
      return Type.getReturnType(method.descriptor()).getClassName()
          + " "
          + method.qualifiedName()
          + Arrays.stream(Type.getArgumentTypes(method.descriptor()))
              .map(Type::getClassName)
              .collect(joining(", ", "(", ")"));
    } catch (RuntimeException e) {
      return method.qualifiedName(); // The engine gave no descriptor, or not a valid one.
    }
  }

  /** {@code 1 run}, or {@code 2 runs}. */
  public static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }

  /** {@code Scan.java:42} */
  public static String line(Site site) {
    return site.file().versioned(site.file().name() + ":" + site.line());
  }

  /** The title of a table that shows only the first of its rows, after an empty line. */
  public static String heading(String title, int shown, long all) {
    return "\n" + title + (all > shown ? " (" + shown + " of " + all + ")" : "") + "\n";
  }

  public static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }

  public static String percent(double percent) {
    return format("%.1f%%", percent);
  }
}
