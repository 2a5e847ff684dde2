package dev.hotline.agent;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells the sampler's thread that the recording is to end. */
final class StopSignal {
  private final CountDownLatch given = new CountDownLatch(1);

  void give() {
    given.countDown();
  }

  /** Sleeps until a {@link System#nanoTime}, and returns false if the signal comes first. */
  boolean sleepUntil(long due) {
    while (true) {
      try {
        return !given.await(due - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException e) {
        // Only the application interrupts us, and it means its own threads.
      }
    }
  }
}
