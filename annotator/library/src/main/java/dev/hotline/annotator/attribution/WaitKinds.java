package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Resources;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells what a thread waits for, by the frames from its innermost to the first that is the
 * program's or a library's. Those further out may only have called the program back.
 */
final class WaitKinds {
  private static final Pattern JDK = Pattern.compile("(java|jdk|sun|com\\.sun)\\.");

  private final StackTree stacks;
  private final List<Prefix> prefixes = longestFirst();
  private final Map<Method, Sign> signs = new HashMap<>();

  /** What a frame says. But for the last two, each has its names in {@code waits.properties}. */
  private enum Sign {
    SOCKET,
    FILE,
    SLEEP,
    LOCK,
    QUEUE,
    CARRIER,
    TIMED_PARK,
    PARK,
    CLIENT,
    FUTURE,
    OF_JVM,
    OF_PROGRAM
  }

  private record Prefix(String text, Sign sign) {}

  WaitKinds(StackTree stacks) {
    this.stacks = stacks;
  }

  private static List<Prefix> longestFirst() {
    Properties table = Resources.properties(WaitKinds.class, "waits.properties");
    return table.stringPropertyNames().stream()
        .flatMap(
            key -> {
              Sign sign = Sign.valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
              return Stream.of(table.getProperty(key).split(" +", -1))
                  .map(text -> new Prefix(text, sign));
            })
        .sorted(Comparator.comparingInt(prefix -> -prefix.text().length()))
        .toList();
  }

  /** It is {@code OTHER} where the frames do not tell, as at a safepoint. */
  CostKind of(int stack) {
    CostKind guess = CostKind.OTHER;
    for (int at = stack; at != StackTree.EMPTY; at = stacks.caller(at)) {
      Sign sign = signs.computeIfAbsent(stacks.frame(at).method(), this::signOf);
      switch (sign) {
        case SOCKET, FILE, SLEEP, LOCK -> {
          return CostKind.valueOf(sign.name());
        }
        case CARRIER -> {
          return CostKind.QUEUE;
        }
        case CLIENT -> {
          return guess == CostKind.OTHER ? guess : CostKind.SOCKET;
        }
        case OF_PROGRAM -> {
          return guess;
        }
        case QUEUE, PARK -> guess = CostKind.QUEUE;
        case TIMED_PARK -> guess = CostKind.SLEEP;
        case FUTURE -> guess = guess == CostKind.OTHER ? guess : CostKind.QUEUE;
        case OF_JVM -> {}
      }
    }
    return guess;
  }

  private Sign signOf(Method method) {
    String name = method.qualifiedName();
    for (Prefix prefix : prefixes) {
      if (name.startsWith(prefix.text())) {
        return prefix.sign();
      }
    }
    return method.className().isEmpty() || JDK.matcher(name).lookingAt()
        ? Sign.OF_JVM
        : Sign.OF_PROGRAM;
  }
}
