package dev.hotline.annotator.diff.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** Pairs the items of two lists, those that are most alike first. */
final class BestFirst {
  private BestFirst() {}

  private record Candidate(int before, int after, double likeness) {}

  /** Items that are equally alike pair in their order, and those below {@code least} not at all. */
  static <T> Map<T, T> pair(
      List<T> before, List<T> after, ToDoubleBiFunction<T, T> likeness, double least) {
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < before.size(); i++) {
      for (int j = 0; j < after.size(); j++) {
        double alike = likeness.applyAsDouble(before.get(i), after.get(j));
        if (alike >= least) {
          candidates.add(new Candidate(i, j, alike));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(Candidate::likeness).reversed());
    Map<T, T> pairs = new HashMap<>();
    Set<Integer> taken = new HashSet<>();
    for (Candidate candidate : candidates) {
      if (!pairs.containsKey(before.get(candidate.before())) && taken.add(candidate.after())) {
        pairs.put(before.get(candidate.before()), after.get(candidate.after()));
      }
    }
    return pairs;
  }
}
