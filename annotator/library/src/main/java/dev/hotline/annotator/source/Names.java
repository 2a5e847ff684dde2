package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Footprint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds the names that each line's bytecode uses against the words of a source. Code that a
 * compiler made up matches nowhere, and so says nothing. Code that has moved matches line after
 * line at one distance, in any language.
 */
final class Names {
  static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
  private static final List<String> ACCESSORS = List.of("get", "set", "is");
  private static final int FARTHEST = 40;
  // A few statements in a row may each have their names on their second line.
  private static final int ENOUGH_LINES = 8;
  // Fewer do at the end of the file, if the distance is too short for a block that repeats.
  private static final int ENOUGH_LAST_LINES = 3;
  private static final int NEAR = 2;

  private final List<Line> lines = new ArrayList<>();
  private final int lineCount;

  /** A line of the class file, with the lines of the source on which each of its names is. */
  record Line(int number, List<BitSet> names) {
    int matchesAt(int shift) {
      int matches = 0;
      for (BitSet name : names) {
        matches += number + shift > 0 && name.get(number + shift) ? 1 : 0;
      }
      return matches;
    }
  }

  /** What was on a line is now on another. */
  record Move(int from, int to) {}

  Names(Source source, Footprint footprint) {
    Code code = source.declarations().code();
    Map<String, BitSet> words = new HashMap<>();
    for (int line = 1; line <= source.lineCount(); line++) {
      // Not the blanked code, since a string may have expressions in it.
      for (Matcher word = WORD.matcher(code.isEmpty(line) ? "" : source.bytes(line));
          word.find(); ) {
        words.computeIfAbsent(plain(word.group()), w -> new BitSet()).set(line);
      }
    }
    this.lineCount = source.lineCount();
    words.remove("this"); // Bytecode uses it where the source does not.
    for (Map.Entry<Integer, Set<String>> line : footprint.names().entrySet()) {
      int number = line.getKey();
      // What an annotation generates names the declaration below it.
      if (!source.has(number) || !code.line(number).startsWith("@")) {
        lines.add(
            new Line(
                number,
                line.getValue().stream()
                    .flatMap(it -> WORD.matcher(it.substring(it.lastIndexOf('/') + 1)).results())
                    .map(word -> plain(word.group()))
                    .distinct()
                    .filter(words::containsKey)
                    .map(words::get)
                    .toList()));
      }
    }
  }

  /** A property's name and those of its accessors are one. */
  private static String plain(String word) {
    for (String prefix : ACCESSORS) {
      int end = prefix.length();
      if (word.startsWith(prefix)
          && word.length() > end
          && Character.isUpperCase(word.charAt(end))) {
        return word.substring(end).toLowerCase(Locale.ROOT);
      }
    }
    return word.toLowerCase(Locale.ROOT);
  }

  /** The lines of the class file, in order. */
  List<Line> lines() {
    return lines;
  }

  /** How many names are on their lines. */
  int matches() {
    return lines.stream().mapToInt(line -> line.matchesAt(0)).sum();
  }

  /** A move of any of the lines from {@code first} to {@code last}. Others harm no listing. */
  Optional<Move> moveWithin(int first, int last) {
    for (int distance = 1; distance <= FARTHEST; distance++) {
      Optional<Move> move = moveBy(distance, first, last);
      move = move.isPresent() ? move : moveBy(-distance, first, last);
      if (move.isPresent()) {
        return move;
      }
    }
    return Optional.empty();
  }

  /**
   * It takes a run of lines that match only at this shift, with none that is better off unmoved.
   */
  private Optional<Move> moveBy(int shift, int first, int last) {
    int start = 0;
    int run = 0;
    for (Line line : lines) {
      if (line.number() > lineCount) {
        break;
      }
      int here = line.matchesAt(0);
      int there = line.matchesAt(shift);
      if (here > there) {
        run = 0;
      } else if (here == 0 && there > 0) {
        start = run++ == 0 ? line.number() : start;
      }
      if (run >= ENOUGH_LINES && start <= last && line.number() >= first) {
        return Optional.of(new Move(start, start + shift));
      }
    }
    return run >= ENOUGH_LAST_LINES && Math.abs(shift) <= NEAR && start <= last
        ? Optional.of(new Move(start, start + shift))
        : Optional.empty();
  }
}
