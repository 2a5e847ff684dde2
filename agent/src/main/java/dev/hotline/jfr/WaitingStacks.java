package dev.hotline.jfr;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Tells a thread that waits in the program's code from one that is idle. The JVM's own threads, the
 * JDK's cleaners and a pool's workers with no task all wait with none of the program on their
 * stack, and there are dozens of them for each thread that matters.
 */
public final class WaitingStacks {
  private static final Frame[] IDLE = {};
  private static final List<String> NOT_THE_PROGRAM =
      List.of(
          "java.",
          "javax.swing.",
          "javax.management.",
          "jdk.",
          "sun.",
          "com.sun.jmx.",
          "com.sun.jndi.",
          "dev.hotline.agent.");

  private final IdentityHashMap<Frame[], Frame[]> known = new IdentityHashMap<>();

  /** The stack with the mark of waiting on top, or an empty one for an idle thread. */
  Frame[] marked(Frame[] stack) {
    return known.computeIfAbsent(stack, WaitingStacks::mark);
  }

  private static Frame[] mark(Frame[] stack) {
    return hasProgram(stack) ? Marks.onTop(Marks.WAITING, stack) : IDLE;
  }

  /** Whether a frame is the program's, or a library's. */
  public static boolean hasProgram(Frame[] stack) {
    for (Frame frame : stack) {
      if (isOfProgram(frame)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOfProgram(Frame frame) {
    String className = frame.method().className();
    for (String prefix : NOT_THE_PROGRAM) {
      if (className.startsWith(prefix)) {
        return false;
      }
    }
    return !className.isEmpty();
  }
}
