package dev.hotline.annotator.diff;

import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.format.Run.Fact;
import java.util.List;

/**
 * A profile to compare, with everything listed, under the name that the user gave it.
 *
 * @param benchmark the one that it is of, or an empty string
 * @param own no classes where the user has chosen whom to charge
 * @param fromNanos where its selection begins in each recording, like {@code toNanos}
 */
public record Input(
    String name, String benchmark, Charges charges, OwnCode own, long fromNanos, long toNanos) {
  Profile profile() {
    return charges.profile();
  }

  /** The replicates: all its runs but those that were cut short. */
  List<Repeat> runs() {
    return Repeat.comparable(Repeat.in(profile().recordings()));
  }

  /** Those of each replicate, or none unless all know theirs. */
  List<Double> operations() {
    List<Double> all = runs().stream().map(it -> (double) it.operations().orElse(0)).toList();
    return all.contains(0.0) || profile().operationNames().size() > 1 ? List.of() : all;
  }

  /** How much of each replicate is selected. */
  List<Double> selectedNanos() {
    return runs().stream()
        .map(run -> (double) Math.max(1, Math.min(toNanos, run.elapsedNanos()) - fromNanos))
        .toList();
  }

  /** Whether it holds only a stretch of a longer life, as after an attach or with {@code --to}. */
  boolean isWindow() {
    return runs().stream().anyMatch(run -> run.elapsedNanos() > toNanos)
        || profile().recordings().stream().anyMatch(it -> it.run().has(Fact.SETTLED_NANOS));
  }
}
