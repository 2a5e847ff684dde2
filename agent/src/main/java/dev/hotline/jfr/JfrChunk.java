package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.SampleSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import one.jfr.JfrReader;

/** One chunk of a JFR file. Each has a reader of its own, since a reader never frees its pools. */
public final class JfrChunk {
  public static final String EXECUTION_SAMPLE = "jdk.ExecutionSample";
  public static final String CPU_TIME_SAMPLE = "jdk.CPUTimeSample";

  // async-profiler gives a thread a state only in samples of wall time.
  private static final String WALL_RUNNING = "STATE_RUNNABLE";
  private static final String WALL_SLEEPING = "STATE_SLEEPING";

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

  /** What this chunk says about its recording. Some facts are in the first chunk only. */
  public Run facts() throws FormatException {
    try {
      return new JfrFacts(reader, events).read();
    } catch (RuntimeException | OutOfMemoryError e) {
      throw damaged(e);
    }
  }

  /** The samples that the JDK says it dropped. */
  public long lost() throws FormatException {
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

  /**
   * Gives every sample to a sink.
   *
   * @param startNanos when the chunk began, on the sink's clock
   */
  public void forEachSample(long startNanos, SampleSink sink) throws FormatException {
    Samples samples = new Samples(startNanos, sink);
    try {
      // Both events may be on, and they measure the same time.
      if (events.has(CPU_TIME_SAMPLE)) {
        events.forEach(CPU_TIME_SAMPLE, samples::readCpuTimeSample);
      } else {
        events.forEach(EXECUTION_SAMPLE, samples::readExecutionSample);
      }
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  private static FormatException damaged(Throwable cause) {
    return new FormatException("a JFR chunk is damaged, or too big for the memory at hand", cause);
  }

  private final class Samples {
    private final long startNanos;
    private final SampleSink sink;
    private final JfrStacks stacks = new JfrStacks(reader);
    private final int wallRunning = wallState(WALL_RUNNING);
    private final int wallSleeping = wallState(WALL_SLEEPING);

    Samples(long startNanos, SampleSink sink) {
      this.startNanos = startNanos;
      this.sink = sink;
    }

    private int wallState(String name) {
      return JfrFacts.isFromAsyncProfiler(events)
          ? reader.getEnumKey("jdk.types.ThreadState", name)
          : -1;
    }

    void readExecutionSample() {
      long ticks = reader.getVarlong();
      long thread = reader.getVarlong();
      long stack = reader.getVarlong();
      int state = reader.getVarint();
      if (state != wallRunning && state != wallSleeping) {
        give(ticks, Event.CPU, thread, stack, 1);
      }
    }

    void readCpuTimeSample() {
      long ticks = reader.getVarlong();
      long stack = reader.getVarlong();
      give(ticks, Event.CPU, reader.getVarlong(), stack, 1);
    }

    private void give(long ticks, Event event, long thread, long stack, long weight) {
      long nanos = startNanos + (long) ((ticks - reader.chunkStartTicks) * reader.nanosPerTick);
      JfrStacks.Stack found = stacks.get(stack);
      sink.accept(nanos, event, threadName(thread), found.frames(), weight, found.address());
    }

    private String threadName(long id) {
      String name = reader.threads.get(id);
      if (name == null) {
        return "";
      }
      // Names are taken when a chunk ends, and the launcher renames this thread when main returns.
      return name.equals("DestroyJavaVM") ? "main" : name;
    }
  }
}
