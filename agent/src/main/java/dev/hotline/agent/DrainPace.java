package dev.hotline.agent;

import java.util.concurrent.TimeUnit;

/** How soon samples reach the profile. */
interface DrainPace {
  /** The longest time between two drains of an engine that keeps its samples. */
  long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(4);

  /** The first batch comes early, for a JVM that is soon killed. */
  long FIRST_BATCH_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** For a recording that nobody watches. */
  DrainPace LEISURELY =
      new DrainPace() {
        @Override
        public long drainNanos(long lastDrainTookNanos) {
          return DRAIN_NANOS;
        }

        @Override
        public long maxAgeNanos() {
          return TimeUnit.SECONDS.toNanos(5);
        }
      };

  /** For a recording that acts on what is hot. */
  DrainPace BRISK =
      new DrainPace() {
        @Override
        public long drainNanos(long lastDrainTookNanos) {
          return Math.max(maxAgeNanos(), Math.min(10 * lastDrainTookNanos, DRAIN_NANOS));
        }

        @Override
        public long maxAgeNanos() {
          return TimeUnit.MILLISECONDS.toNanos(300);
        }
      };

  /** The time until an engine that keeps its samples is next drained. */
  long drainNanos(long lastDrainTookNanos);

  /** The longest that a sample waits in the listener. */
  long maxAgeNanos();
}
