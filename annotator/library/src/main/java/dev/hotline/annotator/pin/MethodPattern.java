package dev.hotline.annotator.pin;

import dev.hotline.annotator.jit.HiddenNames;
import dev.hotline.stack.Method;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Methods as HotSpot names them. The class and the name may each begin or end with a star.
 *
 * @param descriptor empty for every overload
 */
public record MethodPattern(String className, String name, String descriptor) {
  // What HotSpot's parser takes for a part of a name, less what is surely a slip of the user's.
  private static final String WORD = "[^\\s\\p{Cc}*.,:;/()<>\\[\\]\"'\\\\\\x{10000}-\\x{10FFFF}]+";
  private static final String CLASS = "\\*|\\*?\\.?" + WORD + "(?:\\." + WORD + ")*(?:\\.?\\*)?";
  private static final String NAME = "\\*|<init>|<clinit>|\\*?" + WORD + "\\*?";
  private static final String TYPE = "\\[*(?:[BCDFIJSZ]|L" + WORD + "(?:/" + WORD + ")*;)";
  private static final Pattern METHOD =
      Pattern.compile("(%s)::(%s)(\\((?:%s)*\\)(?:V|%s)?)?".formatted(CLASS, NAME, TYPE, TYPE));
  private static final Pattern WITH_SLASHES = Pattern.compile("([^.,(]+)[., ]([^.,(]+)(\\(.*)?");

  private static final int LONGEST_NAME = 250;
  private static final int LONGEST_DESCRIPTOR = 700;

  // HotSpot takes these for one of its options where a descriptor follows, and drops the pattern.
  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)help|quiet|log|inline|dontinline|blackhole|compileonly|exclude|break|option|u?intx"
              + "|bool|ccstr(list)?|double|vectorize|memlimit|memstat|print(assembly|compilation|inlining|intrinsics|nmethods)?");

  /** Reads {@code pkg.Class::name}, with or without a descriptor. */
  public static Optional<MethodPattern> parse(String text) {
    Matcher parts = METHOD.matcher(text);
    if (text.length() > 2 * LONGEST_NAME + LONGEST_DESCRIPTOR || !parts.matches()) {
      return Optional.empty();
    }
    String name = parts.group(2);
    boolean everyOverload =
        parts.group(3) == null || OPTION.matcher(name.replace("*", "")).matches();
    return Optional.of(new MethodPattern(parts.group(1), name, everyOverload ? "" : parts.group(3)))
        .filter(it -> Math.max(it.className.length(), it.name.length()) <= LONGEST_NAME);
  }

  /** Reads that, and also the {@code pkg/Class.name} that commands and directives may have. */
  static Optional<MethodPattern> parseHotSpot(String text) {
    Matcher parts = WITH_SLASHES.matcher(text.strip());
    return parse(
        text.contains("::") || !parts.matches()
            ? text.strip().replace(" (", "(")
            : parts.group(1).replace('/', '.')
                + "::"
                + parts.group(2).strip()
                + (parts.group(3) == null ? "" : parts.group(3)));
  }

  /** The narrowest pattern for a method, unless HotSpot cannot read its name. */
  static Optional<MethodPattern> of(Method method) {
    String suffix = HiddenNames.isLambdaProxy(method) ? "*" : "";
    return parse(method.className() + suffix + "::" + method.name() + method.descriptor());
  }

  public boolean matches(Method method) {
    return matches(className, method.className())
        && matches(name, method.name())
        && (method.descriptor().isEmpty() || method.descriptor().startsWith(descriptor));
  }

  /** Whether it matches all that another does. */
  boolean covers(MethodPattern other) {
    return matches(className, other.className)
        && matches(name, other.name)
        && other.descriptor.startsWith(descriptor);
  }

  /** Whether they surely share a method. {@code a.*} and {@code *.B} need not. */
  public boolean overlaps(MethodPattern other) {
    return (matches(className, other.className) || matches(other.className, className))
        && (matches(name, other.name) || matches(other.name, name))
        && (descriptor.startsWith(other.descriptor) || other.descriptor.startsWith(descriptor));
  }

  private static boolean matches(String pattern, String text) {
    String core = pattern.replace("*", "");
    if (pattern.startsWith("*")) {
      return pattern.endsWith("*") ? text.contains(core) : text.endsWith(core);
    }
    return pattern.endsWith("*") ? text.startsWith(core) : text.equals(core);
  }

  @Override
  public String toString() {
    return className + "::" + name + descriptor;
  }
}
