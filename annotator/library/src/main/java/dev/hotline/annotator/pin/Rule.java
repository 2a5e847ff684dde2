package dev.hotline.annotator.pin;

import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Tier;
import java.util.List;
import java.util.Optional;

/**
 * An order, and the compilations that it is for.
 *
 * @param roots the compiled methods of a pin, and none for an order that is for all
 * @param tier none for both compilers
 */
public record Rule(Order order, List<MethodPattern> roots, Optional<Tier> tier) {
  public boolean isPin() {
    return !roots.isEmpty();
  }

  boolean appliesTo(Decision.Compiled compilation) {
    Tier its = compilation.tier() == Tier.COMPILED ? Tier.C2 : compilation.tier();
    return tier.orElse(its) == its
        && (roots.isEmpty() || roots.stream().anyMatch(root -> root.matches(compilation.root())));
  }
}
