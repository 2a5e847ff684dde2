package dev.hotline.annotator.attribution.tree;

/** How sure it is that a bytecode is in the compiled code, from the surest to the least. */
public enum Certainty {
  /** Every way to a record passes it, or every way from one. */
  PROVEN,
  POSSIBLE,
  /** It lies behind an {@code if} of which one arm is a trap, and nothing tells which. */
  DOUBTFUL,
  DEAD;

  Certainty orWorse(Certainty other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
