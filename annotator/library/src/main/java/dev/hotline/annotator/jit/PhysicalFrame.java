package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a stack that is one physical frame.
 *
 * @param frames its method and then those inlined into it; none if the stack has no Java frame
 * @param called the method or the stub that it has called
 */
record PhysicalFrame(List<Frame> frames, @Nullable Frame called) {
  /** The innermost one of a stack, which may have called a frame that is not part of the stack. */
  static PhysicalFrame of(StackTree stacks, int stack, @Nullable Frame next, HiddenNames names) {
    Frame called = next;
    int at = stack;
    for (; at != StackTree.EMPTY && !stacks.frame(at).kind().isJava(); at = stacks.caller(at)) {
      called = stacks.frame(at);
    }
    List<Frame> frames = new ArrayList<>();
    for (boolean inlined = true; at != StackTree.EMPTY && inlined; at = stacks.caller(at)) {
      Frame frame = stacks.frame(at);
      frames.add(new Frame(names.of(frame.method()), frame.bci(), frame.line(), frame.kind()));
      inlined = frame.kind() == FrameKind.INLINED;
    }
    Collections.reverse(frames);
    return new PhysicalFrame(
        frames,
        called == null
            ? null
            : new Frame(names.of(called.method()), Frame.NO_BCI, Frame.NO_LINE, FrameKind.JAVA));
  }

  boolean callsJava() {
    return called != null && !called.method().className().isEmpty();
  }

  /** Whether it is in the JVM's stub that looks a method up in its receiver's class. */
  boolean isDispatching() {
    return called != null && called.method().name().endsWith("table stub");
  }
}
