package dev.hotline.agent.host;

import dev.hotline.stack.ThreadRole;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The agent's own threads, kept out of the application's way. */
public final class Threads {
  private Threads() {}

  /** A daemon in the root group, so that the application's group neither counts nor stops it. */
  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(rootGroup(), work, ThreadRole.AGENT_PREFIX + name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
    return thread;
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  /** The live threads, without the virtual ones. */
  public static Thread[] all() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    return Arrays.copyOf(threads, root.enumerate(threads));
  }

  /** Parks for up to {@code nanos}, even if the application has interrupted this thread. */
  public static void park(long nanos) {
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }

  /** Waits for a thread to end, and returns whether it did in time. */
  public static boolean join(Thread thread, long nanos) {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; left > 0 && thread.isAlive(); left = deadline - System.nanoTime()) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(thread, left);
      } catch (InterruptedException e) {
        // Only the application interrupts us, and it means its own threads.
      }
    }
    return !thread.isAlive();
  }
}
