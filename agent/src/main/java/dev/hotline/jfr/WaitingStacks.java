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

  // How the qualified names of the native routines end that do nothing but wait.
  private static final List<String> ONLY_WAIT =
      List.of(
          "pthread_cond_wait",
          "pthread_cond_timedwait",
          "jdk.internal.misc.Unsafe.park",
          "sun.misc.Unsafe.park",
          "java.lang.Object.wait",
          "java.lang.Object.wait0",
          "java.lang.Thread.sleep",
          "java.lang.Thread.sleep0",
          "java.lang.Thread.sleepNanos0",
          "java.lang.Thread.yield",
          "java.lang.Thread.yield0",
          "sun.nio.ch.EPoll.wait",
          "sun.nio.ch.KQueue.poll",
          "sun.nio.ch.Net.poll",
          "sun.nio.ch.Net.accept",
          "io.netty.channel.epoll.Native.epollWait",
          "io.netty.channel.epoll.Native.epollWait0");

  private final IdentityHashMap<Frame[], Frame[]> known = new IdentityHashMap<>();
  private final IdentityHashMap<Frame[], Boolean> inWaits = new IdentityHashMap<>();

  /**
   * Whether a thread has yet to return from a wait. One that has been woken and lacks a core seems
   * to run, and on a busy machine that is most of a short wait.
   */
  boolean isInWait(Frame[] stack) {
    return inWaits.computeIfAbsent(stack, WaitingStacks::endsInWait);
  }

  private static boolean endsInWait(Frame[] stack) {
    for (Frame frame : stack) {
      String name = frame.method().qualifiedName();
      for (String ending : ONLY_WAIT) {
        if (name.endsWith(ending)) {
          return true;
        }
      }
      if (!frame.method().className().isEmpty()) {
        break;
      }
    }
    return false;
  }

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
