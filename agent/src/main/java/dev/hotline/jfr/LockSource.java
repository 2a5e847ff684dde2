package dev.hotline.jfr;

import java.util.regex.Pattern;

/** Waits for a monitor or for a lock of java.util.concurrent, each at the time when it ended. */
final class LockSource implements SampleSource {
  // A thread also parks on conditions, queues and futures, where nobody contends with it.
  private static final Pattern LOCK =
      Pattern.compile("java.util.concurrent.(Semaphore|locks.(Reentrant|StampedLock))");

  private long intervalNanos;

  LockSource(long intervalNanos) {
    this.intervalNanos = intervalNanos;
  }

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    intervalNanos = chunk.setting(JfrChunk.MONITOR_ENTER, "lock").orElse(intervalNanos);
    readWaits(chunk, chunk.events().samplesOf(JfrChunk.MONITOR_ENTER), true, sink);
    readWaits(chunk, chunk.events().samplesOf(JfrChunk.THREAD_PARK), false, sink);
  }

  private void readWaits(JfrChunk chunk, SampleEvents in, boolean monitors, RawSink sink) {
    int duration = in.field("duration");
    for (int parkedOn = in.field("parkedClass"); in.next(); ) {
      if (monitors || LOCK.matcher(chunk.pools().className(in.get(parkedOn))).lookingAt()) {
        // async-profiler keeps one of the shorter waits for each interval that they add up to.
        long nanos =
            Math.max(Math.round((double) in.get(duration) * chunk.nanosPerTick()), intervalNanos);
        sink.accept(in.ticks() + in.get(duration), in.thread(), in.stack(), nanos, false);
      }
    }
  }
}
