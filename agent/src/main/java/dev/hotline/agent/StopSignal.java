package dev.hotline.agent;

import dev.hotline.agent.host.Threads;

/**
 * Tells the sampler's thread that the recording is to end. Waiting allocates nothing: on a full
 * heap a latch throws, or on JDK 21 forgets its timeout.
 */
final class StopSignal {
  private static final long MILLI_NANOS = 1_000_000;

  private volatile boolean given;

  synchronized void give() {
    given = true;
    notifyAll();
  }

  /** Sleeps until a {@link System#nanoTime}, and returns false if the signal comes first. */
  boolean sleepUntil(long due) {
    for (long left = due - System.nanoTime(); left > 0 && !given; left = due - System.nanoTime()) {
      if (left < MILLI_NANOS) {
        Threads.park(left); // A monitor would round this up, and slow the timer engine.
      } else {
        await(left / MILLI_NANOS);
      }
    }
    return !given;
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is its caller's.
  private synchronized void await(long millis) {
    try {
      if (!given) {
        wait(millis);
      }
    } catch (InterruptedException e) {
      // Only the application interrupts us, and it means its own threads.
    }
  }
}
