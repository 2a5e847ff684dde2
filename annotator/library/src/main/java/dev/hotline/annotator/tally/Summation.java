package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.StackTree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sums self and total by any property of a frame, in time that follows the distinct stacks. */
final class Summation {
  static final int NO_KEY = -1;

  private final StackTree stacks;

  private final long[] selfByFrame;
  // Each stack has a place in a row, before all those that it calls. Totals then need no walk of
  // the tree, which would miss the cache at every step.
  private final int[] placeOfStack;
  private final int[] frameAt;
  private final int[] calleesEndAt;
  private final long[] weightBefore;

  /** A sample that is charged to the empty stack counts for nothing. */
  Summation(
      StackTree stacks,
      List<Sample> samples,
      ToIntFunction<Sample> stackOf,
      ToIntFunction<Sample> chargedStack) {
    this.stacks = stacks;
    this.placeOfStack = new int[stacks.size()];
    this.frameAt = new int[stacks.size()];
    this.calleesEndAt = new int[stacks.size()];
    layOut();
    this.selfByFrame = new long[stacks.frames().size()];
    this.weightBefore = new long[stacks.size() + 1];
    for (Sample sample : samples) {
      int charged = chargedStack.applyAsInt(sample);
      if (charged != StackTree.EMPTY) {
        selfByFrame[stacks.frameId(charged)] += sample.weight();
        weightBefore[placeOfStack[stackOf.applyAsInt(sample)] + 1] += sample.weight();
      }
    }
    for (int place = 1; place < weightBefore.length; place++) {
      weightBefore[place] += weightBefore[place - 1];
    }
  }

  /** The same totals, with the selves at other frames of the same samples. */
  Summation(Summation same, List<Sample> samples, ToIntFunction<Sample> chargedStack) {
    this.stacks = same.stacks;
    this.placeOfStack = same.placeOfStack;
    this.frameAt = same.frameAt;
    this.calleesEndAt = same.calleesEndAt;
    this.weightBefore = same.weightBefore;
    this.selfByFrame = new long[stacks.frames().size()];
    for (Sample sample : samples) {
      int charged = chargedStack.applyAsInt(sample);
      if (charged != StackTree.EMPTY) {
        selfByFrame[stacks.frameId(charged)] += sample.weight();
      }
    }
  }

  private void layOut() {
    int[] below = new int[stacks.size()];
    for (int stack = below.length - 1; stack > StackTree.EMPTY; stack--) {
      int caller = stacks.caller(stack);
      placeOfStack[stack] = below[caller] + 1; // For now, counted from its caller's.
      below[caller] += below[stack] + 1;
    }
    calleesEndAt[0] = below.length;
    for (int stack = 1; stack < below.length; stack++) {
      int place = placeOfStack[stacks.caller(stack)] + placeOfStack[stack];
      placeOfStack[stack] = place;
      frameAt[place] = stacks.frameId(stack);
      calleesEndAt[place] = place + below[stack] + 1;
    }
  }

  /** The cost of each key that has one. */
  <K> Map<K, Cost> by(IntFunction<@Nullable K> keyOfFrameId) {
    Map<K, Integer> keys = new LinkedHashMap<>();
    int[] keyOfFrame = new int[selfByFrame.length];
    Arrays.fill(keyOfFrame, NO_KEY);
    long[] self = new long[selfByFrame.length];
    for (int frame = 0; frame < keyOfFrame.length; frame++) {
      K key = keyOfFrameId.apply(frame);
      if (key != null) {
        keyOfFrame[frame] = keys.computeIfAbsent(key, added -> keys.size());
        self[keyOfFrame[frame]] += selfByFrame[frame];
      }
    }
    long[] total = totals(frameAt, keyOfFrame, keys.size());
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
    int place = placeOfStack[stack];
    return weightBefore[calleesEndAt[place]] - weightBefore[place];
  }

  /** The total of each key, from each stack's key or {@link #NO_KEY}. */
  long[] totals(int[] keyOfStack, int keyCount) {
    int[] stackAt = new int[keyOfStack.length];
    for (int stack = 1; stack < stackAt.length; stack++) {
      stackAt[placeOfStack[stack]] = stack;
    }
    return totals(stackAt, keyOfStack, keyCount);
  }

  /** Counts a subtree only for the outermost frame of each key. */
  private long[] totals(int[] idAt, int[] keyOfId, int keyCount) {
    long[] total = new long[keyCount];
    int[] countedUpTo = new int[keyCount];
    for (int place = 1; place < idAt.length; place++) {
      int key = keyOfId[idAt[place]];
      if (key != NO_KEY && place >= countedUpTo[key]) {
        countedUpTo[key] = calleesEndAt[place];
        total[key] += weightBefore[calleesEndAt[place]] - weightBefore[place];
      }
    }
    return total;
  }
}
