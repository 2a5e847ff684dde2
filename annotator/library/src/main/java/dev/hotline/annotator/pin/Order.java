package dev.hotline.annotator.pin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** That calls of some methods are to be inlined, or are not. */
public record Order(boolean inline, MethodPattern callee) {
  private static final String COMMAND = "-XX:CompileCommand=";
  private static final Pattern FLAG = Pattern.compile(COMMAND + "(?i)(dont)?inline,(\\S+)");

  /** The JVM's flags for these orders. Without the first, it would echo each on stdout. */
  public static List<String> flags(List<Order> orders) {
    List<String> flags = new ArrayList<>(orders.isEmpty() ? List.of() : List.of(COMMAND + "quiet"));
    orders.forEach(it -> flags.add(COMMAND + (it.inline ? "inline," : "dontinline,") + it.callee));
    return flags;
  }

  /** The orders among a JVM's flags, whoever gave them. */
  static List<Order> among(String flags) {
    List<Order> orders = new ArrayList<>();
    for (Matcher flag = FLAG.matcher(flags); flag.find(); ) {
      boolean inline = flag.group(1) == null;
      MethodPattern.parseHotSpot(flag.group(2)).ifPresent(it -> orders.add(new Order(inline, it)));
    }
    return orders;
  }

  /** Reads an entry of a directive's list. */
  static Optional<Order> parse(String entry) {
    return entry.startsWith("+") || entry.startsWith("-")
        ? MethodPattern.parseHotSpot(entry.substring(1))
            .map(it -> new Order(entry.startsWith("+"), it))
        : Optional.empty();
  }

  /** As a directive's list has it. */
  String entry() {
    return (inline ? "+" : "-") + callee;
  }
}
