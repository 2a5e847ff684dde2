package dev.hotline.agent;

import dev.hotline.agent.host.Threads;

/**
 * Tells the sampler's thread that the recording is to end. Waiting allocates nothing: on a full
 * heap a latch throws, or on JDK 21 forgets its timeout.
 */
final class StopSignal {
  private static final long MILLI_NANOS = 1_000_000;

  // Where there is no slow shutdown hook, the signal comes within this.
  private static final long NOTICE_NANOS = 20 * MILLI_NANOS;

  private volatile boolean given;
  private volatile boolean foretold;

  synchronized void give() {
    given = true;
    notifyAll();
  }

  /** Cuts one {@link #restUntil} short, since a shutdown hook may halt the JVM or hang. */
  synchronized void foretell() {
    foretold = true;
    notifyAll();
  }

  /** Sleeps until a {@link System#nanoTime}, and returns false if the signal comes first. */
  boolean sleepUntil(long due) {
    return sleep(due, false);
  }

  /** The same between two drains. */
  boolean restUntil(long due) {
    return sleep(due, true);
  }

  private boolean sleep(long until, boolean heedsNotice) {
    long due = until;
    for (long left = due - System.nanoTime(); left > 0 && !given; left = due - System.nanoTime()) {
      if (heedsNotice && foretold) {
        foretold = false;
        due -= Math.max(0, left - NOTICE_NANOS);
      } else if (left < MILLI_NANOS) {
        Threads.park(left); // A monitor would round this up, and slow the timer engine.
      } else {
        await(left / MILLI_NANOS, heedsNotice);
      }
    }
    return !given;
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is its caller's.
  private synchronized void await(long millis, boolean heedsNotice) {
    try {
      if (!given && !(heedsNotice && foretold)) {
        wait(millis);
      }
    } catch (InterruptedException e) {
      // Only the application interrupts us, and it means its own threads.
    }
  }
}
