package dev.hotline.annotator.source;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.profile.Footprint;
import java.util.Collection;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells whether a line of a source still says what its bytecode does. A compiler spreads a
 * statement's names over its lines as it likes, so they are held against the whole statement.
 */
final class Rewrites {
  // What compilers call for loops, boxing, switches, assertions, resources and concatenation.
  private static final Pattern MADE_UP =
      Pattern.compile(
          "this|iterator|hasNext|next|valueOf|\\w+Value|ordinal|hashCode|equals|close|addSuppressed"
              + "|requireNonNull|getClass|append|toString|StringBuilder|AssertionError"
              + "|MatchException|IncompatibleClassChangeError|.*[$<].*");
  private static final Pattern CALL =
      Pattern.compile(
          "(?<![\\w@$]|new )(?!(?:if|for|while|switch|catch|try|synchronized|return|throw|assert"
              + "|this|super|case|yield|else)\\b)\\p{Lower}\\w*(?=\\s*\\()");
  // These use the variables that their bodies capture.
  private static final Pattern CAPTURES = Pattern.compile("(?s).*(?:->|\\bnew\\b.*\\{).*");
  // The head of a type has its bridges, and a bare field what Lombok generates for it.
  private static final Pattern HOLDS_MADE_UP_CODE =
      Pattern.compile(
          "(?s).*(?<![.\\w])(?:class|interface|enum|record)\\s+\\w.*|\\s*@.*;\\s*"
              + "|\\s*(?!return|throw|yield)\\w[\\w\\s.<>,?\\[\\]]*\\s\\w+;\\s*");
  private static final int LONGEST_STATEMENT = 30;

  private final Source source;
  private final Code code;
  private final Footprint footprint;
  private final Set<String> declared;

  Rewrites(Source source, Footprint footprint) {
    this.source = source;
    this.code = source.declarations().code();
    this.footprint = footprint;
    this.declared = footprint.spans().stream().map(it -> it.method().name()).collect(toSet());
  }

  /** Without the class file nothing can show that. */
  boolean isAsCompiled(int compiled, int now) {
    if (footprint.names().isEmpty()) {
      return false;
    }
    int first = now;
    while (first > Math.max(1, now - LONGEST_STATEMENT) && !endsStatement(first - 1)) {
      first--;
    }
    int last = now;
    while (last < Math.min(source.lineCount(), now + LONGEST_STATEMENT) && !endsStatement(last)) {
      last++;
    }
    String statement = code.text().substring(code.startOf(first), code.startOf(last + 1));
    Set<String> written = wordsOf(Names.WORD, statement).collect(toSet());
    Set<String> used =
        namesOn(IntStream.of(compiled))
            .filter(it -> !MADE_UP.matcher(it).matches())
            .collect(toSet());
    if (!source.isJava()) {
      return used.isEmpty() || used.stream().anyMatch(it -> isIn(statement, it));
    }
    Set<String> usedAround =
        namesOn(IntStream.rangeClosed(first, last).map(line -> line + compiled - now))
            .collect(toSet());
    // Before Java 11, a private member of another class is reached through such a method.
    if (HOLDS_MADE_UP_CODE.matcher(statement).matches()
        || usedAround.stream().anyMatch(it -> it.startsWith("access$"))) {
      return true;
    }
    return (written.containsAll(used) || CAPTURES.matcher(statement).matches())
        && wordsOf(CALL, code.line(now))
            .allMatch(it -> usedAround.contains(it) || (declared.contains(it) && declares(now)));
  }

  /** Other languages name a property where the bytecode has its accessor. */
  private static boolean isIn(String statement, String name) {
    return statement.contains(name.replaceFirst("^(?:get|set|is)\\p{Lu}", ""));
  }

  private boolean declares(int line) {
    return code.line(line).contains("{");
  }

  private boolean endsStatement(int line) {
    return code.line(line).matches("(?s).*[;{}]");
  }

  private Stream<String> namesOn(IntStream lines) {
    return lines
        .mapToObj(line -> footprint.names().getOrDefault(line, Set.of()))
        .flatMap(Collection::stream)
        .map(name -> name.substring(name.lastIndexOf('/') + 1))
        .filter(name -> name.chars().allMatch(c -> c < 128));
  }

  private static Stream<String> wordsOf(Pattern word, String text) {
    return word.matcher(text).results().map(MatchResult::group);
  }
}
