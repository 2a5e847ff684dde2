package dev.hotline.annotator.inlining;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Optional;

/**
 * A callee that was inlined at a site in some runs, and called in others.
 *
 * @param tier the highest at which runs can be compared, since C1 and C2 decide differently
 * @param calls for each run, what became of it; nothing where that tier's code was not sampled
 */
public record Disagreement(CallSite site, Method callee, Tier tier, List<Optional<Call>> calls) {
  static Optional<Disagreement> at(CallSite site) {
    return Tier.compilers()
        .filter(tier -> site.runs().stream().filter(run -> run.at(tier).isPresent()).count() > 1)
        .findFirst()
        .flatMap(tier -> at(site, tier));
  }

  private static Optional<Disagreement> at(CallSite site, Tier tier) {
    List<Optional<Decision>> decisions = site.runs().stream().map(run -> run.at(tier)).toList();
    return decisions.stream()
        .flatMap(Optional::stream)
        .flatMap(decision -> decision.calls().stream())
        .filter(call -> call.outcome().isInlined())
        .map(Call::callee)
        .distinct()
        .map(
            callee ->
                new Disagreement(
                    site,
                    callee,
                    tier,
                    decisions.stream()
                        .map(it -> it.flatMap(d -> d.callTo(callee::equals)))
                        .toList()))
        .filter(it -> it.inlinedRuns() < it.calls().stream().flatMap(Optional::stream).count())
        .findFirst();
  }

  public long inlinedRuns() {
    return calls.stream().flatMap(Optional::stream).filter(it -> it.outcome().isInlined()).count();
  }
}
