package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Lambdas;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the page calls a method. A lambda goes by its place, and no name has an address. */
final class MethodNames {
  // javac's lambda$main$0, and Kotlin's main$lambda$0.
  private static final Pattern HOST = Pattern.compile("(?:lambda\\$)?([^$]+).*", Pattern.DOTALL);

  private final Lambdas lambdas;
  private final Map<Method, String> known = new ConcurrentHashMap<>();

  MethodNames(Lambdas lambdas) {
    this.lambdas = lambdas;
  }

  String of(Method method) {
    return known.computeIfAbsent(method, this::nameOf);
  }

  private String nameOf(Method method) {
    Method target = lambdas.targetOf(method).orElse(method);
    String type = target.className();
    Optional<Site> start = lambdas.startOf(target).filter(site -> site.line() > 0);
    Matcher host = HOST.matcher(target.name());
    if (start.isPresent() && host.matches()) {
      return Printable.of(
          type + "." + host.group(1) + " (lambda at " + Words.line(start.get()) + ")");
    }
    int proxy = type.indexOf("$$Lambda");
    return Printable.of(
        proxy > 0
            ? type.substring(0, proxy) + "." + target.name() + " (one of its lambdas)"
            : new Method(HiddenClasses.plain(type), target.name(), "").qualifiedName());
  }
}
