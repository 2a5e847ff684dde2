package dev.hotline.annotator.pin;

import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import java.util.List;

/**
 * What came of one forced decision.
 *
 * @param sites the call sites in sampled code that it is for
 * @param misses those at which it did not hold in some run
 * @param known whether the profile knows any method that it names
 */
public record Forced(Rule rule, int sites, List<Miss> misses, boolean known) {
  /** A call site, and what the JIT made of it instead. */
  public record Miss(Site site, Tier tier, Call call) {}

  public boolean held() {
    return sites > 0 && misses.isEmpty();
  }
}
