package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.stack.StackTree;
import java.util.Arrays;

/** Sums equal samples from many trees of stacks, in one tree. */
final class SampleSums {
  private final StackTree.Builder stacks = new StackTree.Builder();
  private final Samples.Builder samples = new Samples.Builder();

  /**
   * Copies stacks of another tree into this one.
   *
   * @param wanted for each stack of that tree, whether it is needed; its callers get marked too
   * @return the id here of each stack that was needed
   */
  int[] graft(StackTree other, boolean[] wanted) {
    for (int stack = wanted.length - 1; stack > StackTree.EMPTY; stack--) {
      wanted[other.caller(stack)] |= wanted[stack];
    }
    int[] frameIds = new int[other.frames().size()];
    Arrays.fill(frameIds, -1);
    int[] stackIds = new int[wanted.length];
    for (int stack = 1; stack < wanted.length; stack++) {
      if (wanted[stack]) {
        int frame = other.frameId(stack);
        if (frameIds[frame] < 0) {
          frameIds[frame] = stacks.frameId(other.frame(stack));
        }
        stackIds[stack] = stacks.push(stackIds[other.caller(stack)], frameIds[frame]);
      }
    }
    return stackIds;
  }

  /** Adds samples whose stack is one that {@link #graft} gave. */
  void add(Sample sample) {
    samples.add(sample);
  }

  StackTree stacks() {
    return stacks.build();
  }

  Samples samples() {
    return samples.build();
  }
}
