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
    for (Events.Walk in = chunk.events().of(JfrChunk.MONITOR_ENTER); in.next(); ) {
      readWait(chunk, in, true, sink);
    }
    for (Events.Walk in = chunk.events().of(JfrChunk.THREAD_PARK); in.next(); ) {
      readWait(chunk, in, false, sink);
    }
  }

  private void readWait(JfrChunk chunk, Cursor in, boolean monitor, RawSink sink) {
    long start = in.number();
    long duration = in.number();
    long thread = in.number();
    long stack = in.number();
    if (monitor || LOCK.matcher(chunk.pools().className(in.number())).lookingAt()) {
      // async-profiler keeps one of the shorter waits for each interval that they add up to.
      long nanos = Math.max(Math.round(duration * chunk.nanosPerTick()), intervalNanos);
      sink.accept(start + duration, thread, stack, nanos, false);
    }
  }
}
