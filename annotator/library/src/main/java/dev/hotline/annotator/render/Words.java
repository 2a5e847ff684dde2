package dev.hotline.annotator.render;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.objectweb.asm.Type;

/** How names and numbers are written. */
public final class Words {
  private Words() {}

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

  /** An instruction, with the name of what it calls. */
  public static String instruction(Disassembler.Line line) {
    return line.text() + (line.callee().isEmpty() ? "" : " <" + line.callee() + ">");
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

  /** The first few, as in "a, b and 3 more". */
  public static String firstOf(Collection<?> things, int most) {
    return things.stream().limit(most).map(String::valueOf).collect(joining(", "))
        + (things.size() > most ? " and " + (things.size() - most) + " more" : "");
  }

  /** All of them, as in "a, b and c". */
  public static String listed(List<?> things, String conjunction) {
    int last = things.size() - 1;
    return last < 1
        ? firstOf(things, 1)
        : firstOf(things.subList(0, last), last) + " " + conjunction + " " + things.get(last);
  }
}
