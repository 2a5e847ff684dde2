package dev.hotline.annotator.diff.match;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.stack.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds each method of a file in its next version. */
final class MethodPairs {
  private static final double EDITED = 0.5;
  private static final double RENAMED = 0.9;

  // Small enough to decide only between candidates whose code is equally alike.
  private static final double SAME_DESCRIPTOR = 0.01;

  private final Map<Method, Body> before;
  private final Map<Method, Body> after;
  private final Map<Method, Method> pairs = new HashMap<>();
  private final Set<Method> taken = new HashSet<>();

  private MethodPairs(Map<Method, Body> before, Map<Method, Body> after) {
    this.before = before;
    this.after = after;
  }

  static Map<Method, Method> of(Map<Method, Body> before, Map<Method, Body> after) {
    MethodPairs match = new MethodPairs(before, after);
    for (Method method : before.keySet()) {
      if (!isNumbered(method) && after.containsKey(method)) {
        match.pair(method, method);
      }
    }
    Map<String, List<Body>> namesakes =
        match.freeAfter().stream().collect(groupingBy(MethodPairs::familyOf));
    match.freeBefore().stream()
        .collect(groupingBy(MethodPairs::familyOf))
        .forEach((name, own) -> match.pairNamesakes(own, namesakes.getOrDefault(name, List.of())));
    match.pairRenamed();
    return match.pairs;
  }

  /** One more lambda or anonymous class gives its number to another, so their names mislead. */
  private static boolean isNumbered(Method method) {
    return !Instructions.unnumbered(method.qualifiedName()).equals(method.qualifiedName());
  }

  private static String familyOf(Body body) {
    return Instructions.unnumbered(body.method().qualifiedName());
  }

  /** Overloads whose parameters changed, or lambdas of one method. */
  private void pairNamesakes(List<Body> earlier, List<Body> later) {
    if (earlier.size() == 1 && later.size() == 1) {
      pair(earlier.get(0).method(), later.get(0).method());
    } else {
      BestFirst.pair(earlier, later, MethodPairs::likeness, EDITED)
          .forEach((one, other) -> pair(one.method(), other.method()));
    }
  }

  private void pairRenamed() {
    BestFirst.pair(
            freeBefore().stream().filter(it -> it.hasCode() && !it.sampled().isEmpty()).toList(),
            freeAfter().stream().filter(Body::hasCode).toList(),
            MethodPairs::likeness,
            RENAMED)
        .forEach((one, other) -> pair(one.method(), other.method()));
  }

  private static double likeness(Body one, Body other) {
    String descriptor = Instructions.unnumbered(one.method().descriptor());
    boolean same = descriptor.equals(Instructions.unnumbered(other.method().descriptor()));
    if (one.hasCode() && other.hasCode()) {
      return Instructions.likeness(one.instructions(), other.instructions())
          + (same ? SAME_DESCRIPTOR : 0);
    }
    // With no code to go by, the descriptor is the best evidence, and the sampled indexes the next.
    return (same || descriptor.isEmpty() || other.method().descriptor().isEmpty() ? EDITED : 0)
        + EDITED * Instructions.likeness(one.lineAt().keySet(), other.lineAt().keySet());
  }

  private List<Body> freeBefore() {
    return free(before.values(), pairs.keySet());
  }

  private List<Body> freeAfter() {
    return free(after.values(), taken);
  }

  private static List<Body> free(Collection<Body> all, Set<Method> used) {
    return all.stream()
        .filter(body -> !used.contains(body.method()))
        .sorted(comparingInt(Body::firstLine))
        .toList();
  }

  private void pair(Method earlier, Method later) {
    pairs.put(earlier, later);
    taken.add(later);
  }
}
