package dev.hotline.annotator.diff;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.stack.Method;

/**
 * A call that most runs of one side inlined, and most of the other did not.
 *
 * @param tier the highest that both sides ran the call in, since C1 and C2 decide differently
 * @param mayMatter whether it is a hot call in the leading code, and the sides clearly differ
 */
public record InliningChange(
    MatchedSite spot, Method callee, Tier tier, State before, State after, boolean mayMatter) {
  /**
   * What one side made of it.
   *
   * @param call as most of its runs have it
   * @param runs those in which that tier's code with the call was sampled
   */
  public record State(Call call, int inlinedRuns, int runs) {
    public boolean inlined() {
      return call.outcome().isInlined();
    }
  }
}
