package dev.hotline.jfr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Samples of allocation, each weighted with the bytes that it stands for. */
final class AllocationSource implements SampleSource {
  /** async-profiler's bytes between samples when it is given none, which it records as 0. */
  static final long DEFAULT_BYTES = 524_287;

  private static final String THROTTLED = "jdk.ObjectAllocationSample";

  private final Set<Long> knownThreads = new HashSet<>();
  private long interval;

  AllocationSource(long interval) {
    this.interval = interval;
  }

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    Events events = chunk.events();
    interval = chunk.setting(JfrChunk.IN_NEW_TLAB, "alloc").orElse(interval);
    // All three events may be on, and the third measures the same bytes less often.
    if (events.has(JfrChunk.IN_NEW_TLAB) || events.has(JfrChunk.OUTSIDE_TLAB)) {
      boolean async = chunk.isFromAsyncProfiler();
      for (Events.Walk in = events.of(JfrChunk.IN_NEW_TLAB); in.next(); ) {
        readTlab(in, true, async, sink);
      }
      for (Events.Walk in = events.of(JfrChunk.OUTSIDE_TLAB); in.next(); ) {
        readTlab(in, false, async, sink);
      }
    } else {
      readThrottled(events, sink);
    }
  }

  private void readTlab(Cursor in, boolean inside, boolean async, RawSink sink) {
    long ticks = in.number();
    long thread = in.number();
    long stack = in.number();
    in.number(); // The object's class.
    long size = in.number();
    long claimed = inside ? in.number() : size;
    long mean = interval > 0 ? interval : DEFAULT_BYTES;
    // async-profiler writes what JVMTI has sampled as if it began a TLAB of this size.
    boolean fromJvmti = async && inside && claimed == Math.max(size, mean);
    sink.accept(
        ticks,
        thread,
        stack,
        fromJvmti ? unbiased(size, mean) : Math.max(claimed, interval),
        false);
  }

  /**
   * JVMTI samples at exponentially distributed distances, so an object's size over its chance is
   * the fair weight. The greater of size and mean is 37% too little where the two are equal.
   */
  static long unbiased(long size, long mean) {
    return size <= 0 ? mean : Math.round(size / -Math.expm1(-(double) size / mean));
  }

  /**
   * A sample's weight is all that its thread has allocated since its last one. For the first sample
   * of a thread that is older than the recording, that may be days of other work, so it is left
   * out.
   */
  private void readThrottled(Events events, RawSink sink) {
    for (Events.Walk in = events.bodiesOf("jdk.ThreadStart"); in.next(); ) {
      knownThreads.add(in.number());
    }
    Map<Long, Long> firstTicks = new HashMap<>();
    for (Events.Walk in = events.of(THROTTLED); in.next(); ) {
      long ticks = in.number();
      firstTicks.merge(in.number(), ticks, Math::min);
    }
    firstTicks.keySet().removeAll(knownThreads);
    knownThreads.addAll(firstTicks.keySet());
    for (Events.Walk in = events.of(THROTTLED); in.next(); ) {
      long ticks = in.number();
      long thread = in.number();
      long stack = in.number();
      in.number(); // The object's class.
      if (!firstTicks.remove(thread, ticks)) {
        sink.accept(ticks, thread, stack, in.number(), false);
      }
    }
  }
}
