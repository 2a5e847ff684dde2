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
      readTlabs(events.samplesOf(JfrChunk.IN_NEW_TLAB), async, sink);
      readTlabs(events.samplesOf(JfrChunk.OUTSIDE_TLAB), async, sink);
    } else {
      readThrottled(events, sink);
    }
  }

  private void readTlabs(SampleEvents in, boolean async, RawSink sink) {
    boolean inside = in.has("tlabSize");
    int object = in.field("allocationSize");
    long mean = interval > 0 ? interval : DEFAULT_BYTES;
    for (int room = inside ? in.field("tlabSize") : object; in.next(); ) {
      long size = in.get(object);
      long claimed = in.get(room);
      // async-profiler writes what JVMTI has sampled as if it began a TLAB of this size.
      boolean fromJvmti = async && inside && claimed == Math.max(size, mean);
      in.passObjectTo(sink, fromJvmti ? unbiased(size, mean) : Math.max(claimed, interval));
    }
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
    for (SampleEvents in = events.samplesOf(THROTTLED); in.next(); ) {
      firstTicks.merge(in.thread(), in.ticks(), Math::min);
    }
    firstTicks.keySet().removeAll(knownThreads);
    knownThreads.addAll(firstTicks.keySet());
    SampleEvents in = events.samplesOf(THROTTLED);
    for (int weight = in.field("weight"); in.next(); ) {
      if (!firstTicks.remove(in.thread(), in.ticks())) {
        in.passObjectTo(sink, in.get(weight));
      }
    }
  }
}
