package dev.hotline.stack;

/** The locks of java.util.concurrent. On a condition, a queue or a future nobody contends. */
public final class LockClasses {
  private LockClasses() {}

  /** Whether a class is such a lock, or the part of one on which a thread parks. */
  public static boolean has(String className) {
    return className.startsWith("java.util.concurrent.locks.Reentrant")
        || className.startsWith("java.util.concurrent.locks.StampedLock")
        || className.startsWith("java.util.concurrent.Semaphore");
  }
}
