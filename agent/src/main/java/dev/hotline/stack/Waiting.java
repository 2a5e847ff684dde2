package dev.hotline.stack;

/** The mark on a sample of wall time whose thread was not running: a frame on top of its stack. */
public final class Waiting {
  public static final Frame FRAME =
      new Frame(new Method("", "[waiting]", ""), Frame.NO_BCI, Frame.NO_LINE, FrameKind.NATIVE);

  private Waiting() {}

  public static boolean isOn(StackTree stacks, int stack) {
    return stack != StackTree.EMPTY && stacks.frame(stack).method().equals(FRAME.method());
  }
}
