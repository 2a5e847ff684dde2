package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the line that declares a method, since a class file has lines only for statements. It is
 * the innermost declaration of that name whose braces enclose a line of the method.
 */
public final class Declarations {
  private static final Pattern BEFORE_PARAMETERS = Pattern.compile("\\s*+\\(");
  private static final Pattern JAVA_BEFORE_BODY =
      Pattern.compile("[\\s\\[\\]]*+(?:throws\\s[^;{}]*+)?\\{");
  // In Java this would also match the end of a conditional expression.
  private static final Pattern OTHER_BEFORE_BODY =
      Pattern.compile("\\s*+(?:[:=][^;{}()\\n]*+|throws\\s[^;{}]*+)?\\{");
  private static final Pattern ENCLOSING_NAMES = Pattern.compile(".*[.$]\\d*");

  private final Code code;
  private final String text;
  private final Pattern beforeBody;

  public Declarations(Source source) {
    this.code = new Code(source, source.lines().size());
    this.text = code.text();
    this.beforeBody = source.location().endsWith(".java") ? JAVA_BEFORE_BODY : OTHER_BEFORE_BODY;
  }

  /**
   * The declaration's line, or {@code line} itself if there is none, as for a lambda.
   *
   * @param line any line of the source that has code of the method
   */
  public int lineOf(Method method, int line) {
    boolean constructor = method.name().equals("<init>");
    String declared =
        constructor ? ENCLOSING_NAMES.matcher(method.className()).replaceFirst("") : method.name();
    String name = new String(declared.getBytes(UTF_8), ISO_8859_1);
    int start = code.startOf(line);
    int end = code.startOf(line + 1);
    int at = name.isEmpty() ? -1 : text.lastIndexOf(name, end - 1);
    for (; at >= 0; at = text.lastIndexOf(name, at - 1)) {
      int open = mayDeclare(at) ? bodyAfter(at + name.length()) : -1;
      int close = open < 0 ? -1 : code.closing(open, '}');
      // A constructor calls its superclass's from its head. A method has code only in its body.
      if (close >= start
          && (constructor || hasCode(Math.max(open + 1, start), Math.min(close + 1, end)))) {
        return code.lineAt(at);
      }
    }
    return line;
  }

  /** Whether a name begins here, and is not that of a class whose body follows. */
  private boolean mayDeclare(int at) {
    int before = at;
    while (before > 0 && Character.isWhitespace(text.charAt(before - 1))) {
      before--;
    }
    return beginsWord(at) && !endsIn("record", before) && !endsIn("new", before);
  }

  private boolean endsIn(String word, int end) {
    return text.startsWith(word, end - word.length()) && beginsWord(end - word.length());
  }

  private boolean beginsWord(int at) {
    return at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1));
  }

  /** The opening brace, if parameters and a body follow a name that ends here, or else -1. */
  private int bodyAfter(int nameEnd) {
    int parameters = endOf(BEFORE_PARAMETERS, nameEnd);
    int close = parameters < 0 ? -1 : code.closing(parameters, ')');
    return close < 0 ? -1 : endOf(beforeBody, close + 1);
  }

  private int endOf(Pattern pattern, int from) {
    Matcher match = pattern.matcher(text).region(from, text.length());
    return match.lookingAt() ? match.end() - 1 : -1;
  }

  private boolean hasCode(int from, int to) {
    return from < to && !text.substring(from, to).isBlank();
  }
}
