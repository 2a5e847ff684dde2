package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import java.util.OptionalDouble;

/** How often to sample, and how often to hand the samples over. */
public final class SamplingRequest {
  /** Below this, taking a sample lasts about as long as the interval. */
  public static final long MIN_INTERVAL_NANOS = 100_000;

  // For a CPU that does not tell its frequency. Reports give the rate that really came of it.
  private static final double TYPICAL_HERTZ = 2.5e9;

  private final EventSpec event;
  private final long intervalNanos;
  private final long drainNanos;

  public SamplingRequest(EventSpec event, long intervalNanos, long drainNanos) {
    this.event = event;
    this.intervalNanos = intervalNanos;
    this.drainNanos = drainNanos;
  }

  EventSpec event() {
    return event;
  }

  long intervalNanos() {
    return intervalNanos;
  }

  /** The bytes between samples of allocation, and otherwise the nanoseconds. */
  long interval() {
    return event.event() == Event.ALLOC ? event.count() : intervalNanos;
  }

  long drainNanos() {
    return drainNanos;
  }

  /** The cycles between samples: as asked, or else those of one interval. */
  long cycles(OptionalDouble hertz) {
    return event.count() > 0
        ? event.count()
        : Math.round(intervalNanos / 1e9 * hertz.orElse(TYPICAL_HERTZ));
  }

  /** This request with the interval that its count of cycles comes to. */
  SamplingRequest timedAt(OptionalDouble hertz) {
    long nanos = Math.round(event.count() * 1e9 / hertz.orElse(TYPICAL_HERTZ));
    return new SamplingRequest(event, Math.max(MIN_INTERVAL_NANOS, nanos), drainNanos);
  }
}
