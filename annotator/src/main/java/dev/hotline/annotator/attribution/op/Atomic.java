package dev.hotline.annotator.attribution.op;

/** The kinds of atomic update, each of which has a locked instruction of its own. */
public enum Atomic {
  ADD,
  SWAP,
  COMPARE_AND_SET,
  /** Its instruction is a fence, which the JIT drops where another comes soon after. */
  VOLATILE_STORE
}
