package dev.hotline.jfr;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import one.jfr.JfrReader;

/** Samples of allocation, each weighted with the bytes that it stands for. */
final class AllocationSource implements Source {
  /** async-profiler's bytes between samples when it is given none, which it records as 0. */
  static final long DEFAULT_BYTES = 524_287;

  private static final String THROTTLED = "jdk.ObjectAllocationSample";

  private final Set<Long> knownThreads = new HashSet<>();
  private long interval;

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    Events events = chunk.events();
    JfrReader reader = chunk.reader();
    interval = chunk.setting(JfrChunk.IN_NEW_TLAB, "alloc").orElse(interval);
    // All three events may be on, and the third measures the same bytes less often.
    if (events.has(JfrChunk.IN_NEW_TLAB) || events.has(JfrChunk.OUTSIDE_TLAB)) {
      boolean async = chunk.isFromAsyncProfiler();
      events.forEach(JfrChunk.IN_NEW_TLAB, () -> readTlab(reader, true, async, sink));
      events.forEach(JfrChunk.OUTSIDE_TLAB, () -> readTlab(reader, false, async, sink));
    } else {
      readThrottled(events, reader, sink);
    }
  }

  private void readTlab(JfrReader reader, boolean inside, boolean async, RawSink sink) {
    long ticks = reader.getVarlong();
    long thread = reader.getVarlong();
    long stack = reader.getVarlong();
    reader.getVarlong(); // The object's class.
    long size = reader.getVarlong();
    long claimed = inside ? reader.getVarlong() : size;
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
  private void readThrottled(Events events, JfrReader reader, RawSink sink) {
    events.forEachBody("jdk.ThreadStart", () -> knownThreads.add(reader.getVarlong()));
    Map<Long, Long> firstTicks = new HashMap<>();
    events.forEach(
        THROTTLED,
        () -> {
          long ticks = reader.getVarlong();
          firstTicks.merge(reader.getVarlong(), ticks, Math::min);
        });
    firstTicks.keySet().removeAll(knownThreads);
    knownThreads.addAll(firstTicks.keySet());
    events.forEach(
        THROTTLED,
        () -> {
          long ticks = reader.getVarlong();
          long thread = reader.getVarlong();
          long stack = reader.getVarlong();
          reader.getVarlong(); // The object's class.
          if (!firstTicks.remove(thread, ticks)) {
            sink.accept(ticks, thread, stack, reader.getVarlong(), false);
          }
        });
  }
}
