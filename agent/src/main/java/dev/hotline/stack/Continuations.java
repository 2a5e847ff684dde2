package dev.hotline.stack;

/** The frames by which a stack is known to be a virtual thread's. */
public final class Continuations {
  // The JDK's own frames under a task are fewer.
  private static final int OUTERMOST = 4;

  private Continuations() {}

  /** For a stack as JVMTI gives it, without the carrier's frames, and innermost frame first. */
  public static boolean isOfVirtualThread(Frame[] stack) {
    for (int i = Math.max(0, stack.length - OUTERMOST); i < stack.length; i++) {
      if (isOfVirtualThread(stack[i].method())) {
        return true;
      }
    }
    return false;
  }

  /** Whether only a virtual thread has it on its stack, as do all that have begun to run. */
  public static boolean isOfVirtualThread(Method method) {
    return isBarrier(method)
        || (method.className().equals("jdk.internal.vm.Continuation")
            && method.name().startsWith("enter"))
        || (method.className().equals("java.lang.VirtualThread") && method.name().equals("run"));
  }

  /** Whether it stands for the callers that a virtual thread keeps in the heap. */
  public static boolean isBarrier(Method method) {
    String name = method.name();
    return method.className().isEmpty()
        && (name.startsWith("cont") || name.startsWith("Cont "))
        && name.contains("arrier");
  }
}
