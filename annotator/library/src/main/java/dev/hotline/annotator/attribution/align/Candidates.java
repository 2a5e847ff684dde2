package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.tree.BytecodeSite;
import org.jspecify.annotations.Nullable;

/** The sites from which one step may stem, the likeliest at first sight first, and then null. */
final class Candidates {
  final @Nullable BytecodeSite[] sites;

  /** From the step alone, and from its links to anchors. */
  final double[] odds;

  /** As far as they are known yet. They sum to 1. */
  final double[] chances;

  Candidates(@Nullable BytecodeSite[] sites, double[] odds, double[] chances) {
    this.sites = sites;
    this.odds = odds;
    this.chances = chances;
    normalize(chances);
  }

  static Candidates only(BytecodeSite anchor) {
    return new Candidates(new BytecodeSite[] {anchor}, new double[] {1}, new double[] {1});
  }

  static void normalize(double[] values) {
    double total = 0;
    for (double value : values) {
      total += value;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = total > 0 ? values[i] / total : 1.0 / values.length;
    }
  }

  /**
   * The likeliest site of the likeliest line, with that line's chance. Null if there is no site.
   */
  @Nullable Label best() {
    Label best = null;
    double bestOwn = 0;
    for (int i = 0; i < sites.length; i++) {
      BytecodeSite site = sites[i];
      double chance = 0;
      for (int j = 0; site != null && j < sites.length; j++) {
        BytecodeSite other = sites[j];
        chance += other != null && other.sharesLineWith(site) ? chances[j] : 0;
      }
      if (site != null
          && (best == null
              || chance > best.chance()
              || (chance == best.chance() && chances[i] > bestOwn))) {
        best = new Label(site, chance);
        bestOwn = chances[i];
      }
    }
    return best;
  }
}
