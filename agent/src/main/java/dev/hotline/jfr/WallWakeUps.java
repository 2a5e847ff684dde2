package dev.hotline.jfr;

import dev.hotline.format.FormatException;
import dev.hotline.util.PairIds;

/**
 * When the signal for wall time woke a waiting thread. The kernel's time to wake it and put it back
 * to sleep is that thread's CPU time, and would make a line that only waits look busy.
 */
final class WallWakeUps {
  // Several times what that takes, and little beside the time between two signals.
  private static final long NEAR_NANOS = 200_000;

  private final PairIds moments = new PairIds();

  /** Takes a chunk of the agent's, whose ticks are nanoseconds. */
  WallWakeUps(JfrChunk chunk) throws FormatException {
    try {
      new WallSource()
          .read(
              chunk,
              (ticks, thread, stack, weight, waiting) -> {
                if (waiting) {
                  moments.id(thread, ticks / NEAR_NANOS);
                }
              });
    } catch (RuntimeException e) {
      throw JfrChunk.damaged(e);
    }
  }

  boolean isNear(long thread, long ticks) {
    long moment = ticks / NEAR_NANOS;
    return moments.find(thread, moment - 1) != PairIds.NONE
        || moments.find(thread, moment) != PairIds.NONE
        || moments.find(thread, moment + 1) != PairIds.NONE;
  }
}
