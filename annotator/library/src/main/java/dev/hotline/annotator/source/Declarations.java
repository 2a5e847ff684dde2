package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the line that declares a method, since a class file has lines only for statements. It is
 * the innermost declaration of that name whose braces enclose a line of the method.
 */
public final class Declarations {
  private static final Pattern JAVA_BEFORE_BODY =
      Pattern.compile("[\\s\\[\\]]*+(?:throws\\s[^;{}]*+)?\\{");
  // In Java this would also match the end of a conditional expression.
  private static final Pattern OTHER_BEFORE_BODY =
      Pattern.compile("\\s*+(?:[:=][^;{}()\\n]*+|throws\\s[^;{}]*+)?\\{");
  private static final Pattern ENCLOSING_NAMES = Pattern.compile(".*[.$]\\d*");
  private static final Pattern TYPE =
      Pattern.compile("(?<![\\w.])(?:class|interface|enum|record|new)\\s+[^\\s=]");

  private final Code code;
  private final String text;
  private final Pattern beforeBody;
  private final int[] parentheses;
  private final Map<String, List<Body>> bodies = new HashMap<>();

  /** The offsets of a method's name and braces. */
  private record Body(int name, int open, int close) {}

  Declarations(Code code, boolean java) {
    this.code = code;
    this.text = code.text();
    this.beforeBody = java ? JAVA_BEFORE_BODY : OTHER_BEFORE_BODY;
    IntStream.Builder found = IntStream.builder();
    for (int at = text.indexOf('('); at >= 0; at = text.indexOf('(', at + 1)) {
      found.add(at);
    }
    this.parentheses = found.build().toArray();
  }

  Code code() {
    return code;
  }

  /**
   * The declaration's line, or {@code line} itself if there is none, as for a lambda.
   *
   * @param line any line of the source that has code of the method
   */
  public int lineOf(Method method, int line) {
    int at = enclosing(method, line);
    return at < 0 ? line : code.lineAt(at);
  }

  /** Whether a line has code in the body of some method of this name. */
  boolean encloses(Method method, int line) {
    return enclosing(method, line) >= 0;
  }

  boolean isDeclared(Method method) {
    return !bodiesOf(method).isEmpty();
  }

  /** Whether a line is among those before a type's opening brace, its annotations included. */
  boolean isInHeadOfType(int line) {
    int start = code.startOf(line);
    int end = code.startOf(line + 1);
    for (Matcher type = TYPE.matcher(text).region(headStart(start), text.length()); type.find(); ) {
      if (headStart(type.start()) >= end) {
        return false;
      }
      if (headEnd(type.end()) >= start) {
        return true;
      }
    }
    return false;
  }

  /** Where the declaration or statement around an offset starts. It skips parentheses whole. */
  private int headStart(int offset) {
    int depth = 0;
    int at = offset;
    for (; at > 0 && (depth > 0 || ";{}".indexOf(text.charAt(at - 1)) < 0); at--) {
      depth += text.charAt(at - 1) == ')' ? 1 : text.charAt(at - 1) == '(' ? -1 : 0;
      depth = Math.max(0, depth);
    }
    // The line that ends the one before is not part of it.
    while (at < offset && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private int headEnd(int offset) {
    int at = offset;
    while (at < text.length() && ";{".indexOf(text.charAt(at)) < 0) {
      at = text.charAt(at) == '(' ? Math.max(at + 1, code.closing(at, ')')) : at + 1;
    }
    return text.startsWith("{", at) ? at : -1;
  }

  private int enclosing(Method method, int line) {
    int start = code.startOf(line);
    int end = code.startOf(line + 1);
    for (Body body : bodiesOf(method)) {
      // A constructor calls its superclass's from its head. A method has code only in its body.
      if (body.name() < end
          && body.close() >= start
          && (method.name().equals("<init>")
              || code.hasCode(Math.max(body.open() + 1, start), Math.min(body.close() + 1, end)))) {
        return body.name();
      }
    }
    return -1;
  }

  /** Those of the method's name, from the last in the file to the first. */
  private List<Body> bodiesOf(Method method) {
    String declared =
        method.name().equals("<init>")
            ? ENCLOSING_NAMES.matcher(method.className()).replaceFirst("")
            : method.name();
    return bodies.computeIfAbsent(new String(declared.getBytes(UTF_8), ISO_8859_1), this::search);
  }

  private List<Body> search(String name) {
    List<Body> found = new ArrayList<>();
    for (int i = parentheses.length - 1; i >= 0 && !name.isEmpty(); i--) {
      int at = skipSpaceBefore(parentheses[i]) - name.length();
      int open = text.startsWith(name, at) && mayDeclare(at) ? bodyAfter(parentheses[i]) : -1;
      if (open >= 0) {
        found.add(new Body(at, open, code.closing(open, '}')));
      }
    }
    return found;
  }

  /** Whether a name begins here, and is not that of a class whose body follows. */
  private boolean mayDeclare(int at) {
    int before = skipSpaceBefore(at);
    return beginsWord(at) && !endsIn("record", before) && !endsIn("new", before);
  }

  private int skipSpaceBefore(int offset) {
    int at = offset;
    while (at > 0 && text.charAt(at - 1) <= ' ') {
      at--;
    }
    return at;
  }

  private boolean endsIn(String word, int end) {
    return text.startsWith(word, end - word.length()) && beginsWord(end - word.length());
  }

  private boolean beginsWord(int at) {
    return at == 0 || !Character.isJavaIdentifierPart(text.charAt(at - 1));
  }

  /** The opening brace, if a body follows the parameters that begin here, or else -1. */
  private int bodyAfter(int parameters) {
    int close = code.closing(parameters, ')');
    if (close < 0) {
      return -1;
    }
    Matcher match = beforeBody.matcher(text).region(close + 1, text.length());
    return match.lookingAt() ? match.end() - 1 : -1;
  }
}
