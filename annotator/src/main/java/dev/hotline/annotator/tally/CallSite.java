package dev.hotline.annotator.tally;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Place;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One call in the source, with what each sampled compilation made of it.
 *
 * @param weight that of the samples in compiled code at the call or under it, each counted once
 * @param called the part of it under calls that were not inlined
 * @param calledSelf the part of that in the code that was called
 * @param hot whether it has enough time, or is inlined into code that has, to be worth showing
 * @param decisions never empty; first the one whose code ran longest
 * @param runs one for each of the profile's runs
 */
public record CallSite(
    Site site,
    Place place,
    long weight,
    long called,
    long calledSelf,
    boolean hot,
    List<Decision> decisions,
    List<InRun> runs) {
  // Another compilation is worth a line from this part of the first one's time.
  private static final int MINOR_FRACTION = 5;

  /** The site in one run, which has no decisions if no sample ran in code that has the call. */
  public record InRun(long weight, List<Decision> decisions) {
    /** The decision of a tier whose code ran longest. */
    public Optional<Decision> at(Tier tier) {
      return decisions.stream().filter(decision -> decision.tier() == tier).findFirst();
    }
  }

  /** The decision whose code ran longest. */
  public Decision decision() {
    return decisions.get(0);
  }

  public Method callee() {
    return decision().call().callee();
  }

  /** The first decision, and those that say something else and are C2's first or took time. */
  public List<Decision> notable() {
    List<Decision> notable = new ArrayList<>();
    for (Decision next : decisions) {
      boolean best =
          next.tier() == Tier.C2 && notable.stream().allMatch(it -> it.tier() != Tier.C2);
      boolean major = next.callerWeight() * MINOR_FRACTION >= decision().callerWeight();
      boolean timed = next.weight() > 0 && next.weight() * MINOR_FRACTION >= weight;
      if (notable.isEmpty()
          || ((best || timed || (major && next.callerWeight() > 0))
              && notable.stream().noneMatch(it -> agree(it, next)))) {
        notable.add(next);
      }
    }
    return notable;
  }

  private static boolean agree(Decision one, Decision other) {
    return one.tier() == other.tier() && gist(one).equals(gist(other));
  }

  private static List<String> gist(Decision decision) {
    return decision.calls().stream()
        .map(call -> call.callee() + " " + call.outcome() + " " + call.reason().text())
        .sorted()
        .toList();
  }

  /** The call that was not inlined and took the most time. */
  public Optional<Left> hottestLeft() {
    return decisions.stream()
        .flatMap(made -> made.calls().stream().map(call -> new Left(made, call)))
        .filter(left -> !left.call().outcome().isInlined())
        .max(Comparator.comparingLong(left -> left.call().weight()));
  }

  /** A call that was left, with the decision that it is part of. */
  public record Left(Decision decision, Call call) {}
}
