package dev.hotline.annotator.attribution.align;

/** How much the debug records of a piece of code say. */
enum RecordDensity {
  /** C2's records, of which one ends each tree of expressions. */
  FINE,
  /** C1's records, which cover every instruction. */
  FULL,
  /**
   * Little but the safepoints' records, as after a late attach, or where C2 has lost the others.
   */
  COARSE
}
