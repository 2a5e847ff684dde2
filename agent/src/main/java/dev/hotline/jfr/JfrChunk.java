package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import one.jfr.JfrReader;

/** One chunk of a JFR file. Each has a reader of its own, since a reader never frees its pools. */
public final class JfrChunk {
  public static final String EXECUTION_SAMPLE = "jdk.ExecutionSample";
  public static final String CPU_TIME_SAMPLE = "jdk.CPUTimeSample";
  public static final String IN_NEW_TLAB = "jdk.ObjectAllocationInNewTLAB";
  public static final String OUTSIDE_TLAB = "jdk.ObjectAllocationOutsideTLAB";
  public static final String MONITOR_ENTER = "jdk.JavaMonitorEnter";
  public static final String THREAD_PARK = "jdk.ThreadPark";

  private final JfrReader reader;
  private final Events events;

  JfrChunk(ByteBuffer bytes) throws FormatException {
    try {
      this.reader = new JfrReader(bytes);
      this.events = new Events(bytes, reader);
    } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
      // The library trusts the lengths in the file, so damage can show as any of these.
      throw damaged(e);
    }
  }

  /** When the chunk began, in nanoseconds since 1970. */
  public long startNanos() {
    return reader.chunkStartNanos;
  }

  public long endNanos() {
    return reader.chunkEndNanos;
  }

  /** When the chunk began, on its writer's own clock. */
  public long startTicks() {
    return reader.chunkStartTicks;
  }

  /** What this chunk says about its JVM and an event. Some facts are in the first chunk only. */
  public Run facts(Event event) throws FormatException {
    try {
      return new JfrFacts(this).read(event);
    } catch (RuntimeException | OutOfMemoryError e) {
      throw damaged(e);
    }
  }

  /** The samples that the JDK says it dropped. */
  long lost() throws FormatException {
    long[] lost = {0};
    try {
      events.forEach(
          "jdk.CPUTimeSamplesLost",
          () -> {
            reader.getVarlong(); // The time. This event has its thread last, after the count.
            lost[0] += Math.max(0, reader.getVarint());
          });
    } catch (RuntimeException e) {
      throw damaged(e);
    }
    return lost[0];
  }

  /** The JIT's compilations, decisions and deoptimizations, if their events were on. */
  public JitLog jitLog() throws FormatException {
    try {
      return new JfrJit(reader, events).read();
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  JfrReader reader() {
    return reader;
  }

  Events events() {
    return events;
  }

  boolean isFromAsyncProfiler() {
    return events.idOf("profiler.Log") >= 0;
  }

  /** A number among an event's settings, which async-profiler writes in its first chunk only. */
  OptionalLong setting(String event, String name) {
    String value = events.settingsOf(event).getOrDefault(name, "");
    return value.matches("[0-9]{1,14}")
        ? OptionalLong.of(Long.parseLong(value))
        : OptionalLong.empty();
  }

  static FormatException damaged(Throwable cause) {
    return new FormatException("a JFR chunk is damaged, or too big for the memory at hand", cause);
  }
}
