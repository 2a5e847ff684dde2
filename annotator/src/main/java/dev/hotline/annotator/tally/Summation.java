package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.StackTree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Sums self and total by any property of a site, in time that follows the distinct stacks. */
final class Summation {
  static final int NO_KEY = -1;

  private final StackTree stacks;
  private final Charges charges;
  private final long[] selfByFrame;
  private final long[] weightBelow;
  private final int[] firstCallee;
  private final int[] nextCallee;

  Summation(Profile profile, Charges charges) {
    this.stacks = charges.stacks();
    this.charges = charges;
    this.selfByFrame = new long[stacks.frames().size()];
    this.weightBelow = new long[stacks.size()];
    for (Sample sample : profile.samples()) {
      int charged = charges.chargedStack(sample);
      if (charged != StackTree.EMPTY) {
        selfByFrame[stacks.frameId(charged)] += sample.weight();
        weightBelow[charges.stackOf(sample)] += sample.weight();
      }
    }
    this.firstCallee = new int[stacks.size()];
    this.nextCallee = new int[stacks.size()];
    for (int stack = stacks.size() - 1; stack > StackTree.EMPTY; stack--) {
      if (weightBelow[stack] > 0) {
        int caller = stacks.caller(stack);
        weightBelow[caller] += weightBelow[stack];
        nextCallee[stack] = firstCallee[caller];
        firstCallee[caller] = stack;
      }
    }
  }

  /** The cost of each key that has one. */
  <K> Map<K, Cost> by(Function<Site, K> keyOfSite) {
    Map<K, Integer> keys = new LinkedHashMap<>();
    int[] keyOfFrame = new int[selfByFrame.length];
    Arrays.fill(keyOfFrame, NO_KEY);
    long[] self = new long[selfByFrame.length];
    for (int frame = 0; frame < keyOfFrame.length; frame++) {
      Site site = charges.listedSite(frame);
      if (site != null) {
        keyOfFrame[frame] = keys.computeIfAbsent(keyOfSite.apply(site), key -> keys.size());
        self[keyOfFrame[frame]] += selfByFrame[frame];
      }
    }
    long[] total = totals(stack -> keyOfFrame[stacks.frameId(stack)], keys.size());
    Map<K, Cost> costs = new HashMap<>();
    keys.forEach(
        (key, id) -> {
          if (total[id] > 0) {
            costs.put(key, new Cost(self[id], total[id]));
          }
        });
    return costs;
  }

  /** The weight of the samples on Java lines whose stack is this one, or begins with it. */
  long weightBelow(int stack) {
    return weightBelow[stack];
  }

  /** Walks the tree, and counts a subtree only for the outermost frame of each key. */
  long[] totals(IntUnaryOperator keyOfStack, int keyCount) {
    long[] total = new long[keyCount];
    int[] open = new int[keyCount];
    for (int stack = firstCallee[StackTree.EMPTY]; stack != StackTree.EMPTY; ) {
      int key = keyOfStack.applyAsInt(stack);
      if (key != NO_KEY && open[key]++ == 0) {
        total[key] += weightBelow[stack];
      }
      int next = firstCallee[stack];
      for (; next == StackTree.EMPTY && stack != StackTree.EMPTY; stack = stacks.caller(stack)) {
        int left = keyOfStack.applyAsInt(stack);
        if (left != NO_KEY) {
          open[left]--;
        }
        next = nextCallee[stack];
      }
      stack = next;
    }
    return total;
  }
}
