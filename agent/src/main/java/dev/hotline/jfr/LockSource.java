package dev.hotline.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import one.jfr.ClassRef;
import one.jfr.JfrReader;
import org.jspecify.annotations.Nullable;

/** Waits for a monitor or for a lock of java.util.concurrent, each at the time when it ended. */
final class LockSource implements Source {
  // A thread also parks on conditions, queues and futures, where nobody contends with it.
  private static final Pattern LOCK =
      Pattern.compile("java.util.concurrent.(Semaphore|locks.(Reentrant|StampedLock))");

  private long intervalNanos;

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    JfrReader reader = chunk.reader();
    intervalNanos = chunk.setting(JfrChunk.MONITOR_ENTER, "lock").orElse(intervalNanos);
    chunk.events().forEach(JfrChunk.MONITOR_ENTER, () -> readWait(reader, true, sink));
    chunk.events().forEach(JfrChunk.THREAD_PARK, () -> readWait(reader, false, sink));
  }

  private void readWait(JfrReader reader, boolean monitor, RawSink sink) {
    long start = reader.getVarlong();
    long duration = reader.getVarlong();
    long thread = reader.getVarlong();
    long stack = reader.getVarlong();
    if (monitor || isLock(reader, reader.classes.get(reader.getVarlong()))) {
      // async-profiler keeps one of the shorter waits for each interval that they add up to.
      long nanos = Math.max(Math.round(duration * reader.nanosPerTick), intervalNanos);
      sink.accept(start + duration, thread, stack, nanos, false);
    }
  }

  private static boolean isLock(JfrReader reader, @Nullable ClassRef type) {
    byte[] name = type == null ? null : reader.symbols.get(type.name);
    return name != null && LOCK.matcher(new String(name, UTF_8)).lookingAt();
  }
}
