package dev.hotline.annotator.diff.stats;

import java.util.List;
import java.util.Optional;

/**
 * Judges the rows of one comparison together. A row has changed if its own cost leaves no doubt. On
 * a machine whose speed varies it seldom does, so it has also changed if its own cost says so less
 * clearly, and its cost against the rest of the same runs leaves no doubt.
 */
final class Significance {
  // From so many samples on, a line's variation is more than its sampling error.
  private static final double TELLING_SAMPLES = 500;

  // The two ways of being significant share the level.
  private static final int WAYS = 2;

  private final Drift drift;
  private final ControlLines controls;
  private final int rows;
  private final double samples;
  private final double typical;
  private final double typicalSteadied;

  private Significance(List<CostPair> pairs, Drift drift) {
    this.drift = drift;
    this.controls = new ControlLines(pairs);
    this.rows = pairs.size();
    this.samples = pairs.stream().mapToDouble(CostPair::samples).sum();
    this.typical = typicalOf(pairs);
    this.typicalSteadied =
        typicalOf(pairs.stream().flatMap(pair -> controls.steadied(pair).stream()).toList());
  }

  /** A verdict for each pair, all of which have a cost on some side. */
  static List<Verdict> of(List<CostPair> pairs, Drift drift) {
    return pairs.isEmpty()
        ? List.of()
        : pairs.stream().map(new Significance(pairs, drift)::judge).toList();
  }

  /** The verdict on something that is compared by itself. */
  static Verdict of(CostPair pair, Drift drift) {
    Difference plain = Difference.of(pair, pair.dispersion(), drift.ofWhole());
    return verdict(pair, plain, Math.max(plain.p(), Difference.samplingP(pair)));
  }

  private static double typicalOf(List<CostPair> pairs) {
    return Medians.of(
        pairs, CostPair::dispersion, it -> Math.pow(1 / (1 + TELLING_SAMPLES / it.samples()), 2));
  }

  private Verdict judge(CostPair pair) {
    Difference plain = Difference.of(pair, typical, drift.ofLine());
    double p = plain.p();
    Optional<Difference> steadied =
        controls
            .steadied(pair)
            .map(it -> Difference.of(it, typicalSteadied, drift.ofLineAgainstOthers()));
    // Coldness would hide all but the largest changes here, and the other lines cancel most of it.
    double ifWarm =
        drift.coldness() == 0
            ? p
            : Difference.of(pair, typical, drift.withColdness(0).ofLine()).p();
    if (ifWarm < Verdict.LEVEL
        && steadied.isPresent()
        && steadied.get().value() * plain.value() > 0) {
      p = Math.min(p, steadied.get().p());
    }
    // Bonferroni's correction, weighted so that thousands of cold lines do not hide a hot one.
    double part = (1.0 / rows + pair.samples() / samples) / 2;
    return verdict(pair, plain, Math.max(WAYS * p, Difference.samplingP(pair)) / part);
  }

  private static Verdict verdict(CostPair pair, Difference plain, double p) {
    return new Verdict(
        pair.before().mean(),
        pair.after().mean(),
        pair.difference(),
        plain.margin(1 - Verdict.LEVEL),
        Math.min(1, p));
  }
}
