package dev.hotline.annotator.attribution.align;

/** Two steps whose sites should suit each other. Each of its rows may be {@link #NONE}. */
final class Link {
  static final int NONE = -1;

  /** How the second step comes after the first. */
  enum Order {
    NEXT,
    /** The same, where one is the barrier or the fence that a store such as the other brings. */
    ATTACHED,
    /** Both keep the bytecode's order, and no such step is between them. */
    NEXT_CONTROL,
    /** Both call a stub, or update memory atomically, and no other that does so is between them. */
    NEXT_ALIKE,
    /** One is a landmark of the other, a few steps away. */
    NEAR,
    DISTANT
  }

  /** The loop of the machine code that both are in. */
  enum Loop {
    NONE,
    BRANCHING,
    STRAIGHT
  }

  /** How a result gets to its user. */
  enum Value {
    /** To its only user, as inside a tree of expressions. */
    ONLY,
    /** To the first of several. */
    FIRST,
    /** To a later user than the first, for which the JIT may have saved computing it again. */
    SHARED,
    /** From an earlier round of a loop. */
    CARRIED,
    /** To a call, or out of the method. */
    ARGUMENT
  }

  final int from;
  final int to;

  /** The row of {@link FeatureTable#ORDER}, where the first runs before the second. */
  int order = NONE;

  /** The row of {@link FeatureTable#VALUE}, where the second uses the first's result. */
  int value = NONE;

  /** Where the first is a branch: 1 if the way to the second begins with its jump, or else 0. */
  int jump = NONE;

  /** Whether the order is {@link Order#NEXT_ALIKE}. */
  boolean alike;

  /** Whether the value is {@link Value#SHARED}. */
  boolean shared;

  Loop loop = Loop.NONE;

  Link(int from, int to) {
    this.from = from;
    this.to = to;
  }

  int other(int step) {
    return step == from ? to : from;
  }
}
