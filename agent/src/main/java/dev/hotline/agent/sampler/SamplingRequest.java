package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** How often to sample one event, and how often to hand the samples over. */
public final class SamplingRequest {
  /** Below this, taking a sample lasts about as long as the interval. */
  private static final long MIN_INTERVAL_NANOS = 100_000;

  private static final long MAX_INTERVAL_NANOS = 10_000_000_000L;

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

  /** Whether an engine can keep this interval. */
  public static boolean isInRange(long nanos) {
    return nanos >= MIN_INTERVAL_NANOS && nanos <= MAX_INTERVAL_NANOS;
  }

  public static List<Event> eventsOf(List<SamplingRequest> requests) {
    List<Event> events = new ArrayList<>();
    requests.forEach(request -> events.add(request.event.event()));
    return events;
  }

  public EventSpec event() {
    return event;
  }

  public long intervalNanos() {
    return intervalNanos;
  }

  /** The bytes between samples of allocation, and otherwise the nanoseconds. */
  long interval() {
    return event.event().isInBytes() ? event.count() : intervalNanos;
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
