package dev.hotline.annotator.jit;

/** Adds up weights during a walk of a call tree, and counts a recursion once. */
final class InclusiveWeight {
  private long total;
  private int open;

  void enter(long weight) {
    total += open++ == 0 ? weight : 0;
  }

  void exit() {
    open--;
  }

  long total() {
    return total;
  }
}
