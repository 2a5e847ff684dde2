package dev.hotline.annotator.jit;

import java.util.ArrayList;
import java.util.List;

/** Adds up weights during a walk of a call tree, and counts a recursion once. */
final class InclusiveWeight {
  private List<SampleRun> runs = List.of();
  private long total;
  private int open;

  void enter(SampleRun samples) {
    if (open++ == 0) {
      add(samples);
    }
  }

  void exit() {
    open--;
  }

  /** For samples that no other call can add again. */
  void add(SampleRun samples) {
    total += samples.weight;
    if (samples.to > samples.from) {
      runs = runs.isEmpty() ? new ArrayList<>(2) : runs;
      runs.add(samples);
    }
  }

  long total() {
    return total;
  }

  /** The samples of the total, if they have their times. */
  List<SampleRun> runs() {
    return runs;
  }
}
