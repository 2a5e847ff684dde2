package dev.hotline.annotator.inlining;

import dev.hotline.annotator.jit.BytecodeCall;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Method;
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
 * @param notable the first of those and the few others that matter, each with the time of all that
 *     agree with it
 * @param runs one for each of the profile's runs
 */
public record CallSite(
    Site site,
    BytecodeCall place,
    long weight,
    long called,
    long calledSelf,
    boolean hot,
    List<Decision> decisions,
    List<Decision> notable,
    List<InRun> runs) {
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
