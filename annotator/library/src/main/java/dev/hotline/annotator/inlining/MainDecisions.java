package dev.hotline.annotator.inlining;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.CallTimes;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;

/** Picks the few of a site's decisions that are worth a line, each for all that agree with it. */
final class MainDecisions {
  // Beside the first, a decision needs this fraction of the first's time, or of the site's.
  private static final int FRACTION = 5;

  private MainDecisions() {}

  /** Takes the decisions longest run first, with the site's weight. */
  static List<Decision> of(List<Decision> decisions, long weight, LongPredicate isHot) {
    List<Decision> notable = new ArrayList<>();
    for (List<Decision> agreeing :
        decisions.stream()
            .collect(groupingBy(MainDecisions::gist, LinkedHashMap::new, toList()))
            .values()) {
      Decision next = merged(agreeing, weight);
      boolean best =
          next.tier() == Tier.C2 && notable.stream().noneMatch(it -> it.tier() == Tier.C2);
      if (notable.isEmpty()
          || best
          || (isHot.test(next.weight()) && next.weight() * FRACTION >= weight)
          || (isHot.test(next.callerWeight())
              && next.callerWeight() * FRACTION >= notable.get(0).callerWeight())) {
        notable.add(next);
      }
    }
    return notable;
  }

  private static String gist(Decision decision) {
    return decision.tier()
        + " "
        + decision.calls().stream().map(MainDecisions::gist).sorted().toList();
  }

  private static String gist(Call call) {
    return call.callee() + " " + call.outcome() + " " + call.reason().text();
  }

  /** In a recursion the decisions' times overlap, and the site's own is the most they can be. */
  private static Decision merged(List<Decision> agreeing, long most) {
    Decision first = agreeing.get(0);
    return new Decision(
        first.compilation(),
        first.path(),
        first.calls().stream()
            .map(call -> merged(call, agreeing, most))
            .sorted(Comparator.comparingLong(Call::weight).reversed())
            .toList(),
        Math.min(most, agreeing.stream().mapToLong(Decision::weight).sum()),
        first.callerWeight(),
        first.callerSelf());
  }

  private static Call merged(Call first, List<Decision> agreeing, long most) {
    List<Call> same =
        agreeing.stream()
            .flatMap(decision -> decision.calls().stream())
            .filter(call -> gist(call).equals(gist(first)))
            .toList();
    return new Call(
        first.callee(),
        first.outcome(),
        first.reason(),
        Math.min(most, same.stream().mapToLong(Call::weight).sum()),
        same.stream().mapToLong(Call::self).sum(),
        same.stream()
            .flatMap(call -> call.sampledIn().entrySet().stream())
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum)),
        CallTimes.ofAll(same));
  }
}
