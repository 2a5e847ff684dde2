package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.MethodSpan;
import dev.hotline.annotator.profile.MovedLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the compiled lines in a source that may have been edited, when its earlier text is lost.
 * Each line is moved by some distance. A distance scores by the names that are then on the line,
 * and changing it from one line to the next costs. A line is placed only where every other place
 * for it scores clearly less, so in doubt it has none.
 */
public final class Realignment {
  private static final int FARTHEST = 1_000;
  private static final int NAME = 4;
  // A change costs the first of these and one for each line, but at most the second.
  private static final int CHANGE = 4;
  private static final int JUMP = 14;
  private static final int MISFIT = 4;
  private static final int MARGIN = 3;

  private final Source source;
  private final Declarations declarations;
  private final List<Compiled> lines = new ArrayList<>();
  private final int farthest;

  /** A line of the class files, with the sampled methods that the source declares for it. */
  private record Compiled(Names.Line line, List<MethodSpan> methods) {}

  private record Found(int compiled, int now, int score) {
    int shift() {
      return now - compiled;
    }
  }

  private Realignment(Source source, Footprint footprint) {
    this.source = source;
    this.declarations = source.declarations();
    Map<Integer, Compiled> byNumber = new TreeMap<>();
    for (Names.Line line : new Names(source, footprint).lines()) {
      byNumber.put(line.number(), new Compiled(line, new ArrayList<>()));
    }
    boolean generates = declarations.code().text().contains("lombok.");
    for (MethodSpan span : footprint.spans()) {
      // A constructor has lines among the fields, and Lombok's overloads have theirs anywhere.
      boolean declared =
          source.isJava()
              && !span.synthetic()
              && !(generates && Set.copyOf(span.lines()).size() == 1)
              && !span.method().name().startsWith("<")
              && declarations.isDeclared(span.method());
      for (int number : span.lines()) {
        Compiled line =
            byNumber.computeIfAbsent(
                number, it -> new Compiled(new Names.Line(it, List.of()), new ArrayList<>()));
        if (declared) {
          line.methods().add(span);
        }
      }
    }
    lines.addAll(byNumber.values());
    int last = lines.isEmpty() ? 0 : lines.get(lines.size() - 1).line().number();
    this.farthest = Math.min(FARTHEST, Math.max(last, source.lineCount()));
  }

  /** Whether anything shows that a source is not the one that was compiled. */
  public static boolean isNeeded(Source source, Footprint footprint) {
    return new Staleness(source, footprint).evidence().isPresent();
  }

  /** Where each compiled line is in the source, for those that can be told. */
  public static Map<Integer, MovedLine> of(Source source, Footprint footprint) {
    Map<Integer, List<Found>> claims = new HashMap<>();
    // Other compilers put names on other lines than their own, so there it takes more to move one.
    boolean mayMove = source.isJava() || isNeeded(source, footprint);
    for (Found found : borneOut(new Realignment(source, footprint).solve())) {
      if (mayMove || found.shift() == 0) {
        claims.computeIfAbsent(found.now(), it -> new ArrayList<>()).add(found);
      }
    }
    Rewrites rewrites = new Rewrites(source, footprint);
    Map<Integer, MovedLine> placed = new HashMap<>();
    claims.values().stream()
        .flatMap(rivals -> winnerOf(rivals).stream())
        .forEach(
            it ->
                placed.put(
                    it.compiled(),
                    new MovedLine(it.now(), !rewrites.isAsCompiled(it.compiled(), it.now()))));
    // What is left of a method whose only line was deleted is its brace.
    placed.values().removeIf(it -> it.edited() && source.text(it.number()).strip().equals("}"));
    return placed;
  }

  /**
   * Leaves out a line that has no name in its place, unless the nearest that have one moved just as
   * far, above and below. Takes the lines from the last to the first.
   */
  private static List<Found> borneOut(List<Found> found) {
    List<Found> kept = new ArrayList<>();
    List<Found> waiting = new ArrayList<>();
    for (Found line : found) {
      if (line.score() > 0) {
        waiting.stream().filter(it -> it.shift() == line.shift()).forEach(kept::add);
        waiting.clear();
        kept.add(line);
      } else if (kept.isEmpty() || kept.get(kept.size() - 1).shift() == line.shift()) {
        waiting.add(line);
      }
    }
    waiting.stream().filter(it -> it.shift() == 0).forEach(kept::add);
    return kept;
  }

  /** A line that was deleted claims the place of its neighbour. */
  private static Optional<Found> winnerOf(List<Found> rivals) {
    return rivals.stream()
        .filter(
            it -> rivals.stream().allMatch(other -> other.equals(it) || other.score() < it.score()))
        .findFirst();
  }

  private List<Found> solve() {
    int[][] scores = lines.stream().map(this::scoresOf).toArray(int[][]::new);
    int[][] above = new int[lines.size()][];
    int[] start = new int[2 * farthest + 1];
    start[farthest] = CHANGE;
    for (int i = 0; i < lines.size(); i++) {
      above[i] = i == 0 ? start : carried(above[i - 1], scores[i - 1]);
    }
    List<Found> found = new ArrayList<>();
    int[] below = new int[start.length];
    for (int i = lines.size() - 1; i >= 0; i--) {
      int best = onlyBest(above[i], scores[i], below);
      int number = lines.get(i).line().number();
      if (best >= 0 && fits(lines.get(i), number + best - farthest)) {
        found.add(new Found(number, number + best - farthest, scores[i][best]));
      }
      below = carried(below, scores[i]);
    }
    return found;
  }

  /** The best score so far for each distance of the next line. */
  private static int[] carried(int[] before, int[] scores) {
    int[] after = new int[before.length];
    Arrays.setAll(after, at -> before[at] + scores[at]);
    int jumped = Arrays.stream(after).max().orElse(0) - JUMP;
    int[] near = after.clone();
    for (int at = 1; at < near.length; at++) {
      near[at] = Math.max(near[at], near[at - 1] - 1);
    }
    for (int at = near.length - 2; at >= 0; at--) {
      near[at] = Math.max(near[at], near[at + 1] - 1);
    }
    Arrays.setAll(after, at -> Math.max(after[at], Math.max(near[at] - CHANGE, jumped)));
    return after;
  }

  private static int onlyBest(int[] above, int[] scores, int[] below) {
    int best = -1;
    int most = Integer.MIN_VALUE;
    int second = Integer.MIN_VALUE;
    for (int at = 0; at < scores.length; at++) {
      int sum = above[at] + scores[at] + below[at];
      if (sum >= most) {
        best = at;
      }
      second = Math.max(second, Math.min(most, sum));
      most = Math.max(most, sum);
    }
    return most >= second + MARGIN ? best : -1;
  }

  private int[] scoresOf(Compiled compiled) {
    int[] scores = new int[2 * farthest + 1];
    for (int shift = -farthest; shift <= farthest; shift++) {
      scores[shift + farthest] =
          fits(compiled, compiled.line().number() + shift)
              ? NAME * compiled.line().matchesAt(shift)
              : -MISFIT;
    }
    return scores;
  }

  private boolean fits(Compiled compiled, int line) {
    if (!source.has(line) || declarations.code().isEmpty(line)) {
      return false;
    }
    for (MethodSpan span : compiled.methods()) {
      if (!declarations.encloses(span.method(), line)) {
        return false;
      }
    }
    return true;
  }
}
