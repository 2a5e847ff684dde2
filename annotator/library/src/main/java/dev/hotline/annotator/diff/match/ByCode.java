package dev.hotline.annotator.diff.match;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches the lines of a method by their bytecode, as a diff of the source would by their text. */
final class ByCode {
  // Less alike than this, a line was replaced and not edited.
  private static final double EDITED = 0.5;

  private final Body before;
  private final Body after;
  private final Map<Integer, Integer> moved = new HashMap<>();
  private final Map<Integer, Integer> joined = new HashMap<>();
  private final Set<Integer> taken = new HashSet<>();

  /** Lines that stand where the others stood. */
  private record Hunk(List<Integer> before, List<Integer> after) {}

  private ByCode(Body before, Body after) {
    this.before = before;
    this.after = after;
  }

  static LinePairs match(Body before, Body after) {
    ByCode match = new ByCode(before, after);
    List<Hunk> hunks = match.pairUnchanged();
    match.pairReordered();
    Set<Integer> edited = new HashSet<>(after.code().keySet());
    edited.removeAll(match.taken);
    hunks.forEach(match::pairEdited);
    edited.removeAll(match.joined.keySet());
    return new LinePairs(
        match.moved, match.joined, edited, before.instructions().equals(after.instructions()));
  }

  private List<Hunk> pairUnchanged() {
    List<Hunk> hunks = new ArrayList<>();
    List<Integer> earlier = List.copyOf(before.code().keySet());
    List<Integer> later = List.copyOf(after.code().keySet());
    List<List<String>> from = List.copyOf(before.code().values());
    List<List<String>> to = List.copyOf(after.code().values());
    for (AbstractDelta<List<String>> delta : DiffUtils.diff(from, to, true).getDeltas()) {
      Hunk hunk = new Hunk(linesOf(delta.getSource(), earlier), linesOf(delta.getTarget(), later));
      if (delta.getType() == DeltaType.EQUAL) {
        pairInOrder(hunk);
      } else {
        hunks.add(hunk);
      }
    }
    return hunks;
  }

  private static List<Integer> linesOf(Chunk<?> chunk, List<Integer> lines) {
    return lines.subList(chunk.getPosition(), chunk.getPosition() + chunk.size());
  }

  private void pairReordered() {
    Map<List<String>, List<Integer>> free = new HashMap<>();
    after.code().keySet().stream()
        .filter(line -> !taken.contains(line))
        .forEach(
            line -> free.computeIfAbsent(codeOf(after, line), it -> new ArrayList<>()).add(line));
    before
        .code()
        .forEach(
            (line, code) -> {
              List<Integer> same = free.getOrDefault(code, List.of());
              if (!moved.containsKey(line) && !same.isEmpty()) {
                pair(line, same.remove(0));
              }
            });
  }

  private void pairEdited(Hunk hunk) {
    List<Integer> earlier = hunk.before().stream().filter(it -> !moved.containsKey(it)).toList();
    List<Integer> later = hunk.after().stream().filter(it -> !taken.contains(it)).toList();
    if (Instructions.likeness(codeOf(before, earlier), codeOf(after, later)) == 1) {
      earlier.forEach(line -> pair(line, later.get(0)));
      later.forEach(line -> joined.put(line, later.get(0)));
    } else if (earlier.size() == 1 && later.size() == 1) {
      pair(earlier.get(0), later.get(0));
    } else {
      BestFirst.pair(
              earlier,
              later,
              (one, other) -> Instructions.likeness(codeOf(before, one), codeOf(after, other)),
              EDITED)
          .forEach(this::pair);
    }
  }

  private static List<String> codeOf(Body body, int line) {
    return body.code().getOrDefault(line, List.of());
  }

  private static List<String> codeOf(Body body, List<Integer> lines) {
    return lines.stream().flatMap(line -> codeOf(body, line).stream()).toList();
  }

  private void pairInOrder(Hunk hunk) {
    for (int i = 0; i < hunk.before().size(); i++) {
      pair(hunk.before().get(i), hunk.after().get(i));
    }
  }

  private void pair(int earlier, int later) {
    moved.put(earlier, later);
    taken.add(later);
  }
}
