package dev.hotline.annotator.source;

import dev.hotline.format.Method;
import java.util.regex.Pattern;

/** Finds the line that declares a method, since a class file has lines only for statements. */
public final class Declarations {
  // Modifiers, annotations and a type: no operator, and no keyword that begins a statement.
  private static final String BEFORE_NAME =
      "(?!.*\\b(?:return|new|else|throw|yield|assert|case|do)\\s[^(]*\\bNAME\\s*\\()"
          + "\\s*+(?:@[\\w.]++(?:\\([^()]*+\\))?\\s*+)*+(?:[\\p{L}_$<][\\p{L}\\w$<>\\[\\],.?&@\\s]*";
  private static final int MAX_LINE_CHARS = 500;

  private Declarations() {}

  /**
   * The declaration's line, or {@code line} itself if none is found, as for a lambda.
   *
   * @param line a line of the method
   * @param isFirstStatement whether only the method's head can lie above that line
   */
  public static int lineOf(Source source, Method method, int line, boolean isFirstStatement) {
    boolean constructor = method.name().equals("<init>");
    String name = constructor ? method.className().replaceAll(".*[.$]\\d*", "") : method.name();
    if (name.isEmpty() || name.contains("$") || name.startsWith("<")) {
      return line;
    }
    String quoted = Pattern.quote(name);
    Pattern declaration =
        Pattern.compile(
            BEFORE_NAME.replace("NAME", quoted)
                + "[\\s>\\]])"
                + (constructor ? "?" : "(?<=[^\\s,]\\s{0,80})")
                + quoted
                + "\\s*\\(");
    for (int above = Math.min(line, source.lines().size()); above > 0; above--) {
      String text = source.text(above).stripTrailing();
      if (isFirstStatement && above < line && text.endsWith("}") && !text.contains("//")) {
        break;
      }
      if (text.length() < MAX_LINE_CHARS
          && text.contains(name)
          && declaration.matcher(text).lookingAt()) {
        return above;
      }
    }
    return line;
  }
}
