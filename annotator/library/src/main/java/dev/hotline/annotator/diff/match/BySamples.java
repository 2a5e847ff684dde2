package dev.hotline.annotator.diff.match;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Matches the lines of a method whose bytecode is not known. Lines with samples at one bytecode
 * index are the same, and the rest moved in blocks by whatever makes their costs overlap most.
 */
final class BySamples {
  // A line that was only ever a caller has no self, and still tells how far its block moved.
  private static final double LEAST_COST = 1e-6;

  private final Body before;
  private final Body after;
  private final NavigableMap<Integer, Integer> moved = new TreeMap<>();

  private BySamples(Body before, Body after) {
    this.before = before;
    this.after = after;
  }

  static LinePairs match(Body before, Body after) {
    BySamples match = new BySamples(before, after);
    match.pairByIndex();
    for (Optional<Integer> shift = match.bestShift();
        shift.isPresent();
        shift = match.bestShift()) {
      for (int line : before.sampled().keySet()) {
        match.pairIfFree(line, line + shift.get());
      }
    }
    return new LinePairs(match.moved, Map.of(), Set.of(), false);
  }

  private void pairByIndex() {
    Map<Map.Entry<Integer, Integer>, Double> overlaps = new HashMap<>();
    before
        .lineAt()
        .forEach(
            (bci, line) -> {
              Integer later = after.lineAt().get(bci);
              if (later != null) {
                overlaps.merge(Map.entry(line, later), overlap(line, later), Double::sum);
              }
            });
    overlaps.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(lines -> pairIfFree(lines.getKey().getKey(), lines.getKey().getValue()));
  }

  private Optional<Integer> bestShift() {
    Map<Integer, Double> overlaps = new TreeMap<>();
    for (int line : before.sampled().keySet()) {
      for (int later : after.sampled().keySet()) {
        if (isFree(line, later)) {
          overlaps.merge(later - line, overlap(line, later), Double::sum);
        }
      }
    }
    return overlaps.entrySet().stream()
        .max(
            Map.Entry.<Integer, Double>comparingByValue()
                .thenComparing(shift -> -Math.abs(shift.getKey())))
        .map(Map.Entry::getKey);
  }

  private double overlap(int line, int later) {
    return LEAST_COST
        + Math.min(
            before.sampled().getOrDefault(line, 0.0), after.sampled().getOrDefault(later, 0.0));
  }

  /** Lines keep their order, which also keeps two from going to one. */
  private boolean isFree(int line, int later) {
    Map.Entry<Integer, Integer> above = moved.lowerEntry(line);
    Map.Entry<Integer, Integer> below = moved.higherEntry(line);
    return !moved.containsKey(line)
        && after.sampled().containsKey(later)
        && (above == null || above.getValue() < later)
        && (below == null || below.getValue() > later);
  }

  private void pairIfFree(int line, int later) {
    if (isFree(line, later)) {
      moved.put(line, later);
    }
  }
}
