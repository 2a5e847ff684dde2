package dev.hotline.api;

import dev.hotline.annotator.pin.Directives;
import dev.hotline.annotator.pin.MethodPattern;
import dev.hotline.annotator.pin.Order;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Inlining decisions to force on a JVM that is about to start. A report says whether they held. */
public final class InliningOrders {
  // Far more than the JVM's 49 directives can fill.
  private static final long LARGEST_FILE = 16 << 20;

  private final List<Order> orders = new ArrayList<>();

  /**
   * Takes methods as {@code pkg.Class::name}.
   *
   * @throws IllegalArgumentException if one is not spelled so, or is in both lists
   */
  public InliningOrders(List<String> inline, List<String> dontInline) {
    inline.forEach(text -> orders.add(new Order(true, pattern("--inline", text))));
    for (String text : dontInline) {
      MethodPattern callee = pattern("--dont-inline", text);
      for (Order other : orders) {
        // Which of the two would win depends on the compiler and on the JDK.
        if (other.inline() && other.callee().overlaps(callee)) {
          throw new IllegalArgumentException(
              "--inline "
                  + other.callee()
                  + " and --dont-inline "
                  + text
                  + " name the same method");
        }
      }
      orders.add(new Order(false, callee));
    }
  }

  private static MethodPattern pattern(String option, String text) {
    String mended = text.replaceFirst("[.#](?=[^.(]*(\\(|$))", "::").replaceFirst("\\(.*", "");
    String example = MethodPattern.parse(mended).isPresent() ? mended : "pkg.Class::name";
    return MethodPattern.parse(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s '%s' is not a method such as %s".formatted(option, text, example)));
  }

  /** The JVM's flags for these orders. */
  public List<String> flags() {
    return Order.flags(orders);
  }

  /** The directives of a {@link Pinning}'s file, changed so that these orders prevail. */
  public String overrule(Path directory, String name) throws IOException {
    Path pins = directory.resolve(name);
    try {
      if (!Files.isRegularFile(pins)) {
        throw new IOException(
            Files.exists(pins) ? "it is no file of directives" : "it is not there");
      } else if (Files.size(pins) > LARGEST_FILE) {
        throw new IOException("it is over the limit of 16 MB");
      }
      return Directives.read(Files.readAllBytes(pins), orders).text();
    } catch (IOException e) {
      throw new ExplainedException(
          "cannot pin with %s: %s; write it with 'hotline pin -o FILE PROFILE'"
              .formatted(name, Failures.describe(e)),
          e);
    }
  }
}
