package dev.hotline.annotator.diff.match;

import dev.hotline.annotator.profile.MovedLine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Matches the lines of two texts of a file, after Heckel. A line that each has once is the same
 * line, and so are its equal neighbours. Unlike a shortest diff, that follows a method which has
 * moved, and does not take a deleted method's line for its twin in the next one.
 */
public final class ByText {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");
  private static final Pattern WORDY = Pattern.compile("\\w");
  private static final double EDITED = 0.5;
  private static final int MOST_COMPARISONS = 10_000;
  private static final int NONE = -1;

  private final List<String> before;
  private final List<String> after;
  private final int[] moved;
  private final BitSet taken = new BitSet();
  private final BitSet edited = new BitSet();

  /** Lines that stand where the others stood, each up to an index that is not among them. */
  private record Gap(int from, int to, int laterFrom, int laterTo) {
    List<Integer> earlier() {
      return IntStream.range(from, to).boxed().toList();
    }

    List<Integer> later() {
      return IntStream.range(laterFrom, laterTo).boxed().toList();
    }
  }

  private ByText(List<String> before, List<String> after) {
    this.before = before;
    this.after = after;
    this.moved = new int[before.size()];
    Arrays.fill(moved, NONE);
  }

  /** Where each earlier line is, unless it is gone. Blank lines and indentation do not count. */
  public static Map<Integer, MovedLine> match(List<String> before, List<String> after) {
    int[] earlier = written(before);
    int[] later = written(after);
    ByText match = new ByText(textsOf(before, earlier), textsOf(after, later));
    match.pairEqual();
    match.markStrays();
    match.gapsIn(match.whole()).forEach(match::pairEdited);
    Map<Integer, MovedLine> lines = new HashMap<>();
    for (int i = 0; i < earlier.length; i++) {
      if (match.moved[i] != NONE) {
        lines.put(earlier[i] + 1, new MovedLine(later[match.moved[i]] + 1, match.edited.get(i)));
      }
    }
    return lines;
  }

  private static int[] written(List<String> lines) {
    return IntStream.range(0, lines.size()).filter(i -> !lines.get(i).isBlank()).toArray();
  }

  private static List<String> textsOf(List<String> lines, int[] indexes) {
    return Arrays.stream(indexes).mapToObj(i -> lines.get(i).strip()).toList();
  }

  private Gap whole() {
    return new Gap(0, before.size(), 0, after.size());
  }

  /** A line that the file has twice may be the only one of its kind in a gap. */
  private void pairEqual() {
    Deque<Gap> gaps = new ArrayDeque<>(List.of(whole()));
    while (!gaps.isEmpty()) {
      Gap gap = gaps.pop();
      pairUnique(gap);
      for (int i = gap.from(); i < gap.to(); i++) {
        pairBeside(i, i == gap.from() ? gap.laterFrom() : next(moved[i - 1], 1), gap);
      }
      for (int i = gap.to() - 1; i >= gap.from(); i--) {
        pairBeside(i, i == gap.to() - 1 ? gap.laterTo() - 1 : next(moved[i + 1], -1), gap);
      }
      gapsIn(gap).stream().filter(it -> !it.equals(gap)).forEach(gaps::push);
    }
  }

  private static int next(int line, int step) {
    return line == NONE ? NONE : line + step;
  }

  private void pairUnique(Gap gap) {
    Map<String, Integer> later = uniqueIn(after, gap.laterFrom(), gap.laterTo());
    uniqueIn(before, gap.from(), gap.to())
        .forEach(
            (text, line) -> {
              if (later.containsKey(text) && WORDY.matcher(text).find()) {
                pair(line, later.get(text));
              }
            });
  }

  private static Map<String, Integer> uniqueIn(List<String> lines, int from, int to) {
    Map<String, Integer> found = new HashMap<>();
    for (int i = from; i < to; i++) {
      found.merge(lines.get(i), i, (one, other) -> NONE);
    }
    found.values().removeIf(line -> line == NONE);
    return found;
  }

  private void pairBeside(int line, int later, Gap gap) {
    if (moved[line] == NONE
        && later >= gap.laterFrom()
        && later < gap.laterTo()
        && !taken.get(later)
        && before.get(line).equals(after.get(later))) {
      pair(line, later);
    }
  }

  /** The runs of lines with no match, where the later text has such a run in the same place. */
  private List<Gap> gapsIn(Gap outer) {
    List<Gap> gaps = new ArrayList<>();
    for (int from = outer.from(); from < outer.to(); from++) {
      int to = from;
      while (to < outer.to() && moved[to] == NONE) {
        to++;
      }
      int laterFrom = from == outer.from() ? outer.laterFrom() : moved[from - 1] + 1;
      int laterTo = to == outer.to() ? outer.laterTo() : moved[to];
      int nextTaken = taken.nextSetBit(laterFrom);
      if (from < to && laterFrom < laterTo && (nextTaken < 0 || nextTaken >= laterTo)) {
        gaps.add(new Gap(from, to, laterFrom, laterTo));
      }
      from = to;
    }
    return gaps;
  }

  /** A line that has moved alone, as out of a loop, does other work than it did. */
  private void markStrays() {
    int[] kept = IntStream.range(0, moved.length).filter(i -> moved[i] != NONE).toArray();
    for (int k = 0; k < kept.length; k++) {
      int above = k == 0 ? NONE : moved[kept[k - 1]];
      int below = k == kept.length - 1 ? NONE : moved[kept[k + 1]];
      int line = moved[kept[k]];
      edited.set(
          kept[k], taken.previousSetBit(line - 1) != above && taken.nextSetBit(line + 1) != below);
    }
  }

  private void pairEdited(Gap gap) {
    List<Integer> earlier = gap.earlier();
    List<Integer> later = gap.later();
    edited.set(gap.from(), gap.to());
    if (earlier.size() == 1 && later.size() == 1) {
      pair(gap.from(), gap.laterFrom());
    } else if ((long) earlier.size() * later.size() <= MOST_COMPARISONS) {
      Map<String, List<String>> tokens = new HashMap<>();
      BestFirst.pair(
              earlier,
              later,
              (one, other) ->
                  Instructions.likeness(
                      tokens.computeIfAbsent(before.get(one), ByText::tokensOf),
                      tokens.computeIfAbsent(after.get(other), ByText::tokensOf)),
              EDITED)
          .forEach(this::pair);
    }
  }

  /** Any two statements share their punctuation. */
  private static List<String> tokensOf(String line) {
    return TOKEN
        .matcher(line)
        .results()
        .map(MatchResult::group)
        .filter(token -> !"(){};,.=".contains(token))
        .toList();
  }

  private void pair(int line, int later) {
    moved[line] = later;
    taken.set(later);
  }
}
