package dev.hotline.agent;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.sampler.JfrQuietStart;
import dev.hotline.agent.sampler.JfrRelay;
import dev.hotline.format.JitLog;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrJit;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Has the Flight Recorder log the JIT's decisions, and writes them as the windows go by. Its
 * failure costs the recording only those.
 */
final class JitRecorder implements AutoCloseable {
  // Each drain ends a chunk of every recording in the JVM, so a JIT at rest is drained less often.
  private static final long SHORTEST_PERIOD_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final long LONGEST_PERIOD_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final int FEW_EVENTS = 1000;

  // Some tens of megabytes in the file, which the annotator holds in memory.
  private static final long MAX_EVENTS = 3_000_000;

  private static final long USERS_START_NANOS = TimeUnit.SECONDS.toNanos(20);

  private static final Map<String, String> SETTINGS =
      Map.of(
          JfrJit.INLINING + "#enabled", "true",
          JfrJit.COMPILATION + "#enabled", "true",
          JfrJit.COMPILATION + "#threshold", "0 ms",
          JfrJit.DEOPTIMIZATION + "#enabled", "true",
          JfrJit.DEOPTIMIZATION + "#stackTrace", "false");

  private static final String IN_MEMORY =
      "they would empty the program's own recording, which is kept in memory; give that disk=true";

  private final boolean sparesCode;
  private @Nullable JfrRelay relay;
  private @Nullable String failure;
  private boolean closed;
  private long events;
  private long period = SHORTEST_PERIOD_NANOS;
  private long due = System.nanoTime() + period;

  JitRecorder(StartMode mode) {
    this.sparesCode = mode.sparesCode();
    if (!Jvm.hasModule("jdk.jfr")) {
      failure = "this runtime lacks the jdk.jfr module; use one that has it";
    } else if (mode == StartMode.AT_START
        && Jvm.arguments().stream().anyMatch(it -> it.startsWith("-XX:StartFlightRecording"))) {
      Threads.daemon("inlining", this::startSecond).start();
    } else {
      start();
    }
  }

  /** The JVM starts the user's recording after its agents, and prints its number, which stays 1. */
  private void startSecond() {
    long deadline = System.nanoTime() + USERS_START_NANOS;
    try {
      while (!JfrRelay.hasRecordings() && System.nanoTime() - deadline < 0) {
        Threads.park(TimeUnit.MILLISECONDS.toNanos(2));
      }
    } catch (RuntimeException | LinkageError e) {
      // Starting fails in the same way, and that is reported.
    }
    start();
  }

  private synchronized void start() {
    Map<String, String> withLimits = new HashMap<>(SETTINGS);
    for (String event : JfrJit.FLAGS) {
      withLimits.put(event + "#enabled", "true");
      withLimits.put(event + "#period", "beginChunk");
    }
    try {
      if (JfrRelay.hasRecordingInMemory()) {
        failure = IN_MEMORY;
      } else if (!closed) {
        if (sparesCode) {
          JfrQuietStart.startFlightRecorder();
        }
        relay = JfrRelay.start(withLimits);
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      failure = Failures.describe(e) + "; use a JVM whose Flight Recorder can start";
    }
  }

  /** Writes the decisions so far, if that is due. */
  synchronized void drain(RecordingWriter writer, boolean last) {
    JfrRelay running = relay;
    if (running != null && (last || System.nanoTime() - due >= 0)) {
      long before = events;
      try {
        if (last) {
          relay = null;
          running.stop(chunk -> write(chunk, writer));
        } else if (JfrRelay.hasRecordingInMemory()) {
          failure = IN_MEMORY;
        } else {
          running.poll(SETTINGS, chunk -> write(chunk, writer));
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        failure = Failures.describe(e) + "; record again";
      }
      period =
          events - before < FEW_EVENTS
              ? Math.min(2 * period, LONGEST_PERIOD_NANOS)
              : SHORTEST_PERIOD_NANOS;
      due = System.nanoTime() + period;
    }
    if (failure != null) {
      writer.warn(
          (events == 0 ? "the JIT's decisions are" : "the JIT's later decisions are")
              + " not recorded: "
              + failure);
      failure = null;
      close();
    }
  }

  private void write(JfrChunk chunk, RecordingWriter writer) throws IOException {
    if (events >= MAX_EVENTS) {
      throw new IOException("they passed the limit of " + MAX_EVENTS + " events");
    }
    JitLog log = chunk.jitLog();
    if (log.size() > 0 || events == 0) {
      writer.add(log);
    }
    events += log.size();
  }

  @Override
  public synchronized void close() {
    JfrRelay running = relay;
    relay = null;
    closed = true;
    try {
      if (running != null) {
        running.stop(chunk -> {});
      }
    } catch (IOException | RuntimeException e) {
      // What it holds is not wanted, and its files are gone either way.
    }
  }
}
