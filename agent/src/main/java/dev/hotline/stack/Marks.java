package dev.hotline.stack;

/** Frames that say something about a sample of CPU time, on top of its stack or in its place. */
public final class Marks {
  /** The time was spent in the kernel. Alone, it is such time whose line is not known. */
  public static final Frame KERNEL = named("[kernel]", FrameKind.KERNEL);

  /** Time whose lines are withheld, since the kernel's tick keeps meeting the same part of it. */
  public static final Frame IN_STEP = named("[in step with the tick]", FrameKind.NATIVE);

  /** Stands for the callers of a stack that the engine could not follow, as its outermost frame. */
  public static final Frame BROKEN = named("[callers unknown]", FrameKind.NATIVE);

  private Marks() {}

  private static Frame named(String name, FrameKind kind) {
    return new Frame(new Method("", name, ""), Frame.NO_BCI, Frame.NO_LINE, kind);
  }

  /** Whether a stack has nothing but this mark. */
  public static boolean isAlone(Frame mark, StackTree stacks, int stack) {
    return stack != StackTree.EMPTY
        && stacks.caller(stack) == StackTree.EMPTY
        && stacks.frame(stack).method().equals(mark.method());
  }
}
