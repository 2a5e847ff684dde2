package dev.hotline.annotator.attribution.op;

/** How well an instruction answers to a bytecode. */
public enum Fit {
  /** The JIT never makes this instruction from this bytecode. */
  NONE,
  /** It may, as part of a longer sequence or of a cheaper one. */
  RELATED,
  SAME
}
