package dev.hotline.annotator.render;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Resources;
import dev.hotline.annotator.tally.Allocations;
import dev.hotline.annotator.tally.Causes;
import dev.hotline.annotator.tally.Growth;
import dev.hotline.annotator.tally.OwnTally.OwnLine;
import dev.hotline.format.Event;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the views word why a line is slow. */
public final class CauseWords {
  private static final Properties WORDS =
      Resources.properties(CauseWords.class, "causes.properties");
  // With less, the callee would explain too little of the line.
  public static final double CALLEE_SHARE = 0.25;
  public static final double CLASS_SHARE = 0.15;
  public static final int CLASSES_SHOWN = 2;

  // The name of a JDK proxy, and what other proxies and Kotlin's files have added to theirs.
  private static final Pattern MADE_UP = Pattern.compile("^\\$Proxy\\d+$|(?<=.)(?:\\$\\$|___).*");

  private CauseWords() {}

  public static String of(CostKind kind) {
    return WORDS.getProperty(kind.key());
  }

  public static Optional<String> adviceOn(CostKind kind) {
    return Optional.ofNullable(WORDS.getProperty(kind.key() + ".advice"));
  }

  /** The words for a line that has most of its time only because a method begins with it. */
  public static Optional<String> ofEntry(Causes why) {
    return Optional.of(WORDS.getProperty("entry")).filter(it -> why.waitsToEnter());
  }

  public static Optional<String> adviceOn(Causes why) {
    return why.waitsToEnter()
        ? Optional.of(WORDS.getProperty("entry.advice"))
        : why.leading().flatMap(CauseWords::adviceOn);
  }

  /** {@code copying in ArrayList.toArray}, as far as each part is known. */
  public static String of(OwnLine line, Event event) {
    // For allocation and for locks, the event itself is the cause.
    Optional<String> cause =
        ofEntry(line.why())
            .or(() -> line.why().leading().filter(it -> event.isTimed()).map(CauseWords::of))
            .or(() -> Optional.of(of(line.why().objects())).filter(it -> !it.isEmpty()));
    Optional<String> callee =
        line.callee()
            .filter(it -> (double) it.weight() >= CALLEE_SHARE * (double) line.cost().cost().self())
            .map(it -> "in " + nameOf(it.method()));
    return Stream.concat(cause.stream(), callee.stream()).collect(joining(", "));
  }

  /** {@code growing, byte[] and Node}, as far as each part is known. */
  public static String of(Allocations objects) {
    List<Allocations.OfClass> classes = objects.classes();
    double all = classes.stream().mapToDouble(Allocations.OfClass::self).sum();
    List<String> names =
        classes.stream()
            .filter(it -> (double) it.self() >= CLASS_SHARE * all)
            .limit(CLASSES_SHOWN)
            .map(CauseWords::simpleNameOf)
            .distinct()
            .toList();
    String kinds =
        names.isEmpty() && !classes.isEmpty()
            ? simpleNameOf(classes.get(0)) + " and others"
            : String.join(" and ", names);
    return Stream.of(objects.growth().map(CauseWords::of).orElse(""), kinds)
        .filter(it -> !it.isEmpty())
        .collect(joining(", "));
  }

  private static String simpleNameOf(Allocations.OfClass type) {
    return type.name().substring(type.name().lastIndexOf('.') + 1);
  }

  /** It is empty where nothing can be said. */
  public static String of(Growth growth) {
    return WORDS.getProperty("live." + growth.key(), "");
  }

  /** A whole sentence. */
  public static String sentenceOn(Growth growth) {
    return WORDS.getProperty("live." + growth.key() + ".sentence");
  }

  public static Optional<String> adviceOn(Growth growth) {
    return Optional.ofNullable(WORDS.getProperty("live." + growth.key() + ".advice"));
  }

  /** Without its package, or what a proxy's maker added to its class's name. */
  public static String nameOf(Method method) {
    String type =
        MADE_UP
            .matcher(method.className().substring(method.className().lastIndexOf('.') + 1))
            .replaceFirst("");
    return switch (method.name()) {
      case "<init>" -> "new " + type;
      case "<clinit>" -> type + "'s initializer";
      default -> (type.isEmpty() ? "" : type + ".") + method.name().replaceFirst("\\$default$", "");
    };
  }
}
