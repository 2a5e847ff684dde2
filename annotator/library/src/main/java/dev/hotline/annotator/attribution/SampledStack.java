package dev.hotline.annotator.attribution;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A stack, split at the innermost physical Java frame. Frames run from the outermost. */
final class SampledStack {
  private final StackTree stacks;
  private final int top;
  // The nodes of the first frame beyond the Java ones, the innermost Java frame and the outermost.
  private final int firstBeyond;
  private final int javaTop;
  private final int physical;

  SampledStack(StackTree stacks, int stack) {
    this.stacks = stacks;
    this.top = stack;
    int beyond = StackTree.EMPTY;
    int at = stack;
    for (; at != StackTree.EMPTY && !stacks.frame(at).kind().isJava(); at = stacks.caller(at)) {
      beyond = at;
    }
    this.firstBeyond = beyond;
    this.javaTop = at;
    while (stacks.caller(at) != StackTree.EMPTY && stacks.frame(at).kind() == FrameKind.INLINED) {
      at = stacks.caller(at);
    }
    this.physical = at;
  }

  /** The stack that called the physical frame. */
  int caller() {
    return stacks.caller(physical);
  }

  boolean hasJava() {
    return physical != StackTree.EMPTY;
  }

  /** The physical frame of a stack that {@link #hasJava}. */
  Frame frame() {
    return stacks.frame(physical);
  }

  /** That frame and those inlined into it. */
  List<Frame> java() {
    return framesBetween(caller(), javaTop);
  }

  /** The stubs, native code and kernel code on top of them. */
  List<Frame> beyond() {
    return framesBetween(javaTop, top);
  }

  /** The stack up to the first of those, if it has one. */
  int entered() {
    return firstBeyond == StackTree.EMPTY ? top : firstBeyond;
  }

  Optional<Frame> firstBeyond() {
    return firstBeyond == StackTree.EMPTY
        ? Optional.empty()
        : Optional.of(stacks.frame(firstBeyond));
  }

  private List<Frame> framesBetween(int caller, int innermost) {
    int count = 0;
    for (int at = innermost; at != caller; at = stacks.caller(at)) {
      count++;
    }
    Frame[] frames = new Frame[count];
    for (int at = innermost; at != caller; at = stacks.caller(at)) {
      frames[--count] = stacks.frame(at);
    }
    return Arrays.asList(frames);
  }

  FrameKind tier() {
    return hasJava() ? frame().kind() : FrameKind.NATIVE;
  }

  boolean isCompiled() {
    return tier() == FrameKind.C1 || tier() == FrameKind.C2;
  }

  /** Whether the frame has called something, as opposed to having faulted into the kernel. */
  boolean isInCall() {
    return firstBeyond != StackTree.EMPTY && stacks.frame(firstBeyond).kind() != FrameKind.KERNEL;
  }

  /** Whether this is what a sampler gives where the frame is not built, and it reads no record. */
  boolean isAtEntry() {
    return hasJava() && physical == javaTop && frame().bci() <= 0;
  }
}
