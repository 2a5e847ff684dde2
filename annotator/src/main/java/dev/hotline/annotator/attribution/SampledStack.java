package dev.hotline.annotator.attribution;

import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.StackTree;
import java.util.ArrayList;
import java.util.List;

/**
 * A stack, split at the innermost physical Java frame. Frames run from the outermost.
 *
 * @param caller the stack that called that frame
 * @param java its method and those inlined into it; none if the stack has no Java frame
 * @param beyond the stubs, native code and kernel code on top of it
 */
record SampledStack(int caller, List<Frame> java, List<Frame> beyond) {
  static SampledStack of(StackTree stacks, int stack) {
    List<Frame> beyond = new ArrayList<>();
    int at = stack;
    for (; at != StackTree.EMPTY && !stacks.frame(at).kind().isJava(); at = stacks.caller(at)) {
      beyond.add(0, stacks.frame(at));
    }
    List<Frame> java = new ArrayList<>();
    for (boolean inlined = true; at != StackTree.EMPTY && inlined; at = stacks.caller(at)) {
      java.add(0, stacks.frame(at));
      inlined = stacks.frame(at).kind() == FrameKind.INLINED;
    }
    return new SampledStack(at, java, beyond);
  }

  FrameKind tier() {
    return java.isEmpty() ? FrameKind.NATIVE : java.get(0).kind();
  }

  boolean isCompiled() {
    return tier() == FrameKind.C1 || tier() == FrameKind.C2;
  }

  /** Whether the frame has called something, as opposed to having faulted into the kernel. */
  boolean isInCall() {
    return !beyond.isEmpty() && beyond.get(0).kind() != FrameKind.KERNEL;
  }

  /** Whether this is what a sampler gives where the frame is not built, and it reads no record. */
  boolean isAtEntry() {
    return java.size() == 1 && java.get(0).bci() <= 0;
  }
}
