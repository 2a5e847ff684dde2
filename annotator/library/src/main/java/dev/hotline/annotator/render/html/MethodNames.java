package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.LambdaNames;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the page calls a method. A lambda goes by its place, and no name has an address. */
final class MethodNames {
  // javac's lambda$main$0, and Kotlin's main$lambda$0.
  private static final Pattern HOST = Pattern.compile("(?:lambda\\$)?([^$]+).*", Pattern.DOTALL);

  private static final int MOST_NAMED = 3;

  private final LambdaNames lambdas;
  private final Map<Method, String> known = new ConcurrentHashMap<>();

  MethodNames(LambdaNames lambdas) {
    this.lambdas = lambdas;
  }

  String of(Method method) {
    return known.computeIfAbsent(method, this::nameOf);
  }

  private String nameOf(Method method) {
    int proxy = method.className().indexOf(HiddenClasses.LAMBDA);
    if (proxy > 0 && !lambdas.targetsOf(method).isEmpty()) {
      return oneOf(
          lambdas.targetsOf(method).stream().map(this::directly).distinct().sorted().toList());
    } else if (proxy > 0) {
      return Printable.of(
          method.className().substring(0, proxy) + "." + method.name() + " (one of its lambdas)");
    }
    return directly(method);
  }

  private static String oneOf(List<String> names) {
    return names.size() <= MOST_NAMED
        ? String.join(" or ", names)
        : names.get(0) + " or one of " + (names.size() - 1) + " others";
  }

  private String directly(Method method) {
    String type = HiddenClasses.plain(method.className());
    Optional<Site> start = lambdas.startOf(method).filter(site -> site.line() > 0);
    Matcher host = HOST.matcher(method.name());
    return Printable.of(
        start.isPresent() && host.matches()
            ? type + "." + host.group(1) + " (lambda at " + Words.line(start.get()) + ")"
            : new Method(type, method.name(), "").qualifiedName());
  }
}
