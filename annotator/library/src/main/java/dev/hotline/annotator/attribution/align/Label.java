package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.tree.BytecodeSite;

/**
 * Where an instruction stems from.
 *
 * @param chance that the site's line, and those of the calls that lead to it, are right
 */
public record Label(BytecodeSite site, double chance) {
  private static final double STRONG = 0.25;
  private static final double SURE = 0.995;

  /** Whether the evidence is enough to overrule the JVM. */
  boolean isStrong() {
    return chance >= STRONG;
  }

  public boolean isSure() {
    return chance >= SURE;
  }
}
