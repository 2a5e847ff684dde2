package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives a hidden class one name. JFR, JVMTI and each run all have their own suffix for it. */
public final class HiddenNames {
  // No part of a Java name begins with a digit.
  private static final Pattern SUFFIX =
      Pattern.compile("[.+/]\\d.*|(?<=\\$\\$Lambda)\\$\\d.*", Pattern.DOTALL);

  private final Map<Method, Method> known = new HashMap<>();

  Method of(Method method) {
    return known.computeIfAbsent(
        method,
        it ->
            new Method(
                SUFFIX.matcher(it.className()).replaceFirst(""), it.name(), it.descriptor()));
  }

  /** Whether this is the JVM's glue between an interface and the body of a lambda. */
  public static boolean isLambdaProxy(Method method) {
    return method.className().endsWith(HiddenClasses.LAMBDA);
  }
}
