package dev.hotline.annotator.diff;

import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.When;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells what a run pays once from what goes on with its work. Start-up and warm-up are over by the
 * last sixth of a recording's samples, and shutting down has not begun in the sixth before. Without
 * the samples' times, only the JIT is told.
 */
final class Steadiness {
  private static final double STRETCH = 1.0 / 6;

  // With this share in each stretch, code is as busy there as chance and an uneven load allow.
  private static final double STEADY = STRETCH / 2;

  private final Charges charges;
  private final int[] lateFrom;
  private final int[] lastFrom;
  private final int[] outermost;
  private final Map<Strand, Tail> tails = new HashMap<>();
  private double lastCompiling;
  private double lastRunning;

  /** A library starts on one thread and serves on others, and a line warms up in a lower tier. */
  private record Strand(int outermostFrame, Activity activity, Object row) {}

  /** How much of some like samples is late. It is whole once all samples have been noted. */
  static final class Tail {
    private double all;
    private double late;
    private double last;

    /** From 0 for what is paid once to 1 for what goes on. */
    double steadiness() {
      return all == 0 ? 1 : Math.min(1, Math.min(late, last) / all / STEADY);
    }
  }

  Steadiness(Charges charges) {
    this.charges = charges;
    this.lateFrom = firstSlicesOfLast(2 * STRETCH, charges.profile());
    this.lastFrom = firstSlicesOfLast(STRETCH, charges.profile());
    StackTree stacks = charges.stacks();
    this.outermost = new int[stacks.size()];
    for (int stack = 1; stack < outermost.length; stack++) {
      int caller = stacks.caller(stack);
      outermost[stack] = caller == StackTree.EMPTY ? stacks.frameId(stack) : outermost[caller];
    }
  }

  /** For each recording. */
  private static int[] firstSlicesOfLast(double share, Profile profile) {
    Map<Integer, NavigableMap<Integer, Long>> slices = new HashMap<>();
    for (Sample sample : profile.samples()) {
      When when = sample.when();
      for (int part = 0; sample.role() == ThreadRole.PROGRAM && part < when.size(); part++) {
        slices
            .computeIfAbsent(sample.recording(), it -> new TreeMap<>())
            .merge(when.slice(part), when.weight(part), Long::sum);
      }
    }
    int[] first = new int[profile.recordings().size()];
    slices.forEach(
        (recording, weights) -> {
          double left = share * weights.values().stream().mapToDouble(it -> it).sum();
          for (Map.Entry<Integer, Long> slice : weights.descendingMap().entrySet()) {
            first[recording] = left > 0 ? slice.getKey() : first[recording];
            left -= slice.getValue();
          }
        });
    return first;
  }

  /** Takes a sample with the row that it is charged to. */
  Tail note(Sample sample, Object row) {
    int stack = charges.stackOf(sample);
    Activity activity = Activity.of(sample.role(), charges.stacks(), stack);
    Tail tail =
        tails.computeIfAbsent(new Strand(outermost[stack], activity, row), it -> new Tail());
    tail.all += (double) sample.weight();
    int split = lastFrom[sample.recording()];
    double last = (double) weightWithin(split, Integer.MAX_VALUE, sample);
    if (activity == Activity.JIT) {
      lastCompiling += last;
    } else {
      lastRunning += last;
      tail.late += (double) weightWithin(lateFrom[sample.recording()], split, sample);
      tail.last += last;
    }
    return tail;
  }

  /**
   * Once all samples are noted: from 0 if the JIT is done by the end, to 1 if it is as busy as the
   * rest.
   */
  double warming() {
    return lastCompiling == 0 ? 0 : Math.min(1, lastCompiling / lastRunning);
  }

  /** Both slices are included, as is a weight whose time is not known. */
  private static long weightWithin(int first, int last, Sample sample) {
    When when = sample.when();
    long within = sample.weight();
    for (int part = 0; part < when.size(); part++) {
      within -= when.slice(part) < first || when.slice(part) > last ? when.weight(part) : 0;
    }
    return within;
  }
}
