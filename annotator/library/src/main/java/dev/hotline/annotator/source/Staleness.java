package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.MethodSpan;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks for evidence that a source is not the one that its classes were compiled from. Compilers
 * put the methods that they make up on odd lines, so each rule has to let those pass.
 */
final class Staleness {
  private static final Pattern LOOKS_EMPTY = Pattern.compile("(?s)\\s*(?:(?://|/\\*|\\*).*)?");
  // Any other is made up, or has bytes that depend on the file's charset.
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");
  private static final Pattern ANONYMOUS = Pattern.compile("\\$\\d");
  private static final Pattern HOLDS_MADE_UP_CODE =
      Pattern.compile("@|\\b(?:class|object|interface)\\b");
  private static final int NEARBY_LINES = 10;

  private final Source source;
  private final List<MethodSpan> spans;
  private final Names names;
  private final Code code;
  private final Declarations declarations;
  private final boolean java;
  private final boolean hasBodies;
  private final boolean generates;

  Staleness(Source source, Footprint footprint) {
    this.source = source;
    this.spans = footprint.spans();
    this.names = new Names(source, footprint);
    this.declarations = source.declarations();
    this.code = declarations.code();
    this.java = source.isJava();
    boolean groovy = source.location().endsWith(".groovy");
    this.hasBodies = java || (groovy && code.hasPairedBraces());
    this.generates = groovy || code.text().contains("lombok.");
  }

  /** The first thing that does not fit, in words. */
  Optional<String> evidence() {
    return spans.stream()
        .filter(span -> java || !isMadeUp(span))
        .map(Staleness::placed)
        .filter(span -> !span.lines().isEmpty())
        .flatMap(span -> emptyLine(span).or(() -> moved(span)).stream())
        .findFirst()
        .or(this::shifted);
  }

  /** It is higher for the one of two sources that is more like what was compiled. */
  int likeness() {
    return names.matches();
  }

  /** Without line 1, where ECJ, Lombok and Kotlin put the code that has no place. */
  private static MethodSpan placed(MethodSpan span) {
    List<Integer> lines = span.lines().stream().filter(line -> line != 1).toList();
    return new MethodSpan(span.method(), lines, span.whole(), span.synthetic());
  }

  private Optional<String> shifted() {
    IntSummaryStatistics sampled =
        spans.stream().flatMap(it -> it.lines().stream()).mapToInt(it -> it).summaryStatistics();
    return names
        .moveWithin(sampled.getMin(), sampled.getMax())
        .map(move -> "the code of line " + move.from() + " is now on line " + move.to());
  }

  /** Kotlin has lines of other files in default arguments, and in its copies of inlined objects. */
  private static boolean isMadeUp(MethodSpan span) {
    return span.synthetic()
        || span.method().className().contains("$$inlined$")
        || span.method().name().matches("access\\$.*|.*\\$default");
  }

  private Optional<String> emptyLine(MethodSpan span) {
    String had = span.method().name() + " had code on line ";
    for (int line : span.lines()) {
      if (!source.has(line) && !java && isOnlyNamed(span)) {
        continue; // It may be inlined code, which only the class file's source map leads back from.
      } else if (!source.has(line)) {
        return Optional.of(had + line + ", which is past the end");
      }
      // The other languages have literals that we may take for the start of a comment.
      if (code.isEmpty(line)
          && !mayBeEmpty(line, span)
          && (java || LOOKS_EMPTY.matcher(source.bytes(line)).matches())) {
        return Optional.of(had + line + ", which is blank or a comment");
      }
    }
    return Optional.empty();
  }

  /**
   * A page writes out its blank lines. ECJ begins a field or a constant at its comment, and ends a
   * constructor just before its brace.
   */
  private boolean mayBeEmpty(int line, MethodSpan span) {
    return SourceNames.isForeign(source.location())
        || (java
            && span.method().name().startsWith("<")
            && (source.bytes(line).strip().startsWith("/")
                || (source.has(line + 1) && code.line(line + 1).startsWith("}"))));
  }

  private Optional<String> moved(MethodSpan span) {
    String name = span.method().name();
    if (span.synthetic() || !PLAIN_NAME.matcher(name).matches()) {
      return Optional.empty();
    }
    return (hasBodies ? outsideItsBody(span) : aboveItsDeclaration(span))
        .map(line -> name + " had code on line " + line + ", which is not in that method");
  }

  /**
   * A record's, an enum's and a bridge's code is on the class's head, and what Lombok or Groovy
   * generates is on an annotation, or anywhere if it is a whole method.
   */
  private Optional<Integer> outsideItsBody(MethodSpan span) {
    List<Integer> lines = span.lines();
    boolean declared = declarations.isDeclared(span.method());
    // Only the class file can show that a method with no declaration ever had one.
    if (declared ? generates && lines.size() == 1 : generates || !span.whole()) {
      return Optional.empty();
    }
    return lines.stream()
        .filter(line -> !declarations.encloses(span.method(), line))
        .filter(line -> !(generates && code.line(line).contains("@")))
        .findFirst()
        .filter(
            line -> (lines.size() > 1 && !isOnlyNamed(span)) || !declarations.isInHeadOfType(line));
  }

  /** A pprof has neither descriptors nor class files, so a method and its bridge are one. */
  private static boolean isOnlyNamed(MethodSpan span) {
    return !span.whole() && span.method().descriptor().isEmpty();
  }

  /** A body in Kotlin may have no braces, so what shows is code that starts just above its name. */
  private Optional<Integer> aboveItsDeclaration(MethodSpan span) {
    String name = span.method().name();
    int first = span.lines().get(0);
    if (!span.whole()
        || ANONYMOUS.matcher(span.method().className()).find()
        || HOLDS_MADE_UP_CODE.matcher(source.bytes(first)).find()) {
      return Optional.empty();
    }
    Matcher declaration =
        Pattern.compile("\\bfun\\s(?:[^=\\n]*?[.>])?[\\s`]*" + name + "\\b").matcher(code.text());
    int below = declaration.find() ? code.lineAt(declaration.start()) - first : 0;
    if (below <= 0 || below > NEARBY_LINES) {
      return Optional.empty();
    }
    // An annotation may give a function this name, and a property may have it as its accessor.
    boolean otherwiseNamed =
        name.matches("(get|set|is)\\p{Lu}.*") || source.content().contains('"' + name + '"');
    return otherwiseNamed ? Optional.empty() : Optional.of(first);
  }
}
