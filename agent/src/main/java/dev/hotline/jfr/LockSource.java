package dev.hotline.jfr;

import dev.hotline.stack.LockClasses;

/** Waits for a monitor or for a lock of java.util.concurrent, each at the time when it ended. */
final class LockSource implements SampleSource {
  private final long longestNanos;
  private long intervalNanos;

  /** A wait is taken to end after {@code longestNanos}, unless that is 0. */
  LockSource(long intervalNanos, long longestNanos) {
    this.intervalNanos = intervalNanos;
    this.longestNanos = longestNanos == 0 ? Long.MAX_VALUE : longestNanos;
  }

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    intervalNanos = chunk.setting(JfrChunk.MONITOR_ENTER, "lock").orElse(intervalNanos);
    readWaits(chunk, chunk.events().samplesOf(JfrChunk.MONITOR_ENTER), true, sink);
    readWaits(chunk, chunk.events().samplesOf(JfrChunk.THREAD_PARK), false, sink);
  }

  private void readWaits(JfrChunk chunk, SampleEvents in, boolean monitors, RawSink sink) {
    int duration = in.field("duration");
    long mostTicks = (long) ((double) longestNanos / chunk.nanosPerTick());
    for (int parkedOn = in.field("parkedClass"); in.next(); ) {
      if (monitors || LockClasses.has(chunk.pools().className(in.get(parkedOn)))) {
        long ticks = Math.min(in.get(duration), mostTicks);
        // async-profiler keeps one of the shorter waits for each interval that they add up to.
        long nanos = Math.max(Math.round((double) ticks * chunk.nanosPerTick()), intervalNanos);
        sink.accept(in.ticks() + ticks, in.thread(), in.stack(), nanos, false);
      }
    }
  }
}
