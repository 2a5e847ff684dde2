package dev.hotline.agent.counters;

/** A way between two blocks, or between one and the world outside the method. */
final class Edge {
  /** In place of a block's index. */
  static final int OUTSIDE = -1;

  /** In place of a counter, for an edge whose count follows from the others'. */
  static final int DERIVED = -1;

  enum Kind {
    /** A call of the method. */
    ENTER,
    CATCH,
    JUMP,
    /** An exception from an instruction that does nothing worse. A handler counts it. */
    THROW,
    /**
     * Every other way of not going on: a return, a call that threw, or a call or loop that goes on.
     */
    LEAVE
  }

  final Kind kind;
  final int from;
  final int to;

  /** A guess at how often it is taken. */
  double weight;

  int counter = DERIVED;

  Edge(Kind kind, int from, int to, double weight) {
    this.kind = kind;
    this.from = from;
    this.to = to;
    this.weight = weight;
  }
}
