package dev.hotline.stack;

import java.util.BitSet;

/** Frames that say something about a sample, at either end of its stack or in its place. */
public final class Marks {
  /** The time was spent in the kernel. Alone, it is such time whose line is not known. */
  public static final Frame KERNEL = named("[kernel]", FrameKind.KERNEL);

  /** Above it is CPU time that a waiting thread took only to be sampled by the clock. */
  public static final Frame WOKEN = named("[woken for wall time]", FrameKind.NATIVE);

  /** Time whose lines are withheld, since the kernel's tick keeps meeting the same part of it. */
  public static final Frame IN_STEP = named("[in step with the tick]", FrameKind.NATIVE);

  /** Stands for the callers of a stack that the engine could not follow, as its outermost frame. */
  public static final Frame BROKEN = named("[callers unknown]", FrameKind.NATIVE);

  /** The same for a stack that was deeper than its engine's limit. async-profiler writes it too. */
  public static final Frame CUT = named("truncated", FrameKind.NATIVE);

  /** Tops a sample of wall time whose thread was not running. */
  public static final Frame WAITING = named("[waiting]", FrameKind.NATIVE);

  /**
   * Lies under {@link #WAITING} where a virtual thread was picked at random, and had no carrier.
   */
  public static final Frame UNMOUNTED = named("[unmounted]", FrameKind.NATIVE);

  /** The same for one that kept its carrier while it waited. */
  public static final Frame PINNED = named("[pinned]", FrameKind.NATIVE);

  /** Lies under those where the thread was about to enter a monitor, which takes no frame. */
  public static final Frame MONITOR = named("[monitor]", FrameKind.NATIVE);

  /** Lies under those where the thread's own wait is over, and it has yet to get a carrier. */
  public static final Frame RUNNABLE = named("[runnable]", FrameKind.NATIVE);

  /** What async-profiler calls a method whose class was gone before it looked up the name. */
  public static final Frame UNLOADED = named("stale_jmethodID", FrameKind.NATIVE);

  private Marks() {}

  private static Frame named(String name, FrameKind kind) {
    return new Frame(new Method("", name, ""), Frame.NO_BCI, Frame.NO_LINE, kind);
  }

  /** A copy of a stack, with a mark as its innermost frame. */
  public static Frame[] onTop(Frame mark, Frame[] stack) {
    Frame[] marked = new Frame[stack.length + 1];
    marked[0] = mark;
    System.arraycopy(stack, 0, marked, 1, stack.length);
    return marked;
  }

  /** Whether a stack has nothing but this mark. */
  public static boolean isAlone(Frame mark, StackTree stacks, int stack) {
    return stack != StackTree.EMPTY
        && stacks.caller(stack) == StackTree.EMPTY
        && stacks.frame(stack).method().equals(mark.method());
  }

  public static boolean isWaiting(StackTree stacks, int stack) {
    return stack != StackTree.EMPTY && stacks.frame(stack).method().equals(WAITING.method());
  }

  /** Whether a sample is of a thread that was picked at random, and stands for others too. */
  public static boolean isPicked(StackTree stacks, int stack) {
    return isWaiting(stacks, stack)
        && stacks.caller(stack) != StackTree.EMPTY
        && isOfPicked(stacks.frame(stacks.caller(stack)));
  }

  /** The same for a stack that has its innermost frame first. */
  public static boolean isPicked(Frame[] stack) {
    return stack.length > 1 && isOfPicked(stack[1]);
  }

  private static boolean isOfPicked(Frame frame) {
    return frame.method().equals(UNMOUNTED.method()) || frame.method().equals(PINNED.method());
  }

  /** The ids of the stacks that are {@link #CUT}. */
  public static BitSet cutIn(StackTree stacks) {
    BitSet cut = new BitSet();
    if (stacks.frames().contains(CUT)) {
      for (int stack = 1; stack < stacks.size(); stack++) {
        int caller = stacks.caller(stack);
        cut.set(
            stack, caller == StackTree.EMPTY ? stacks.frame(stack).equals(CUT) : cut.get(caller));
      }
    }
    return cut;
  }
}
