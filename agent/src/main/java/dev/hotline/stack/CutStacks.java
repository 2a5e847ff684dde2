package dev.hotline.stack;

import java.util.BitSet;

/** Stacks that were deeper than their engine's limit, and lack their outer frames. */
public final class CutStacks {
  /** Stands for the missing frames, as the outermost one. async-profiler writes the same. */
  public static final Frame MARK =
      new Frame(new Method("", "truncated", ""), Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE);

  private CutStacks() {}

  /** The ids of the stacks that are cut. */
  public static BitSet in(StackTree stacks) {
    BitSet cut = new BitSet();
    if (stacks.frames().contains(MARK)) {
      for (int stack = 1; stack < stacks.size(); stack++) {
        int caller = stacks.caller(stack);
        cut.set(
            stack, caller == StackTree.EMPTY ? stacks.frame(stack).equals(MARK) : cut.get(caller));
      }
    }
    return cut;
  }
}
