package dev.hotline.jfr;

import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Durations;
import java.util.List;
import java.util.Map;

/** Reads which engine sampled an event, and at what rate, from the settings in a chunk. */
public final class SamplerFacts {
  /** The engine's name for the events that async-profiler has only one way to sample. */
  public static final String ASYNC_PROFILER = "async-profiler";

  // async-profiler's intervals when it is given none, which it records as 0.
  private static final long DEFAULT_CPU_NANOS = 10_000_000;
  private static final long DEFAULT_WALL_NANOS = 50_000_000;

  private static final List<String> CLOCKS =
      List.of("", "cpu", "cpu-clock", "itimer", "ctimer", "wall");

  private final JfrChunk chunk;
  private final Events events;

  SamplerFacts(JfrChunk chunk) {
    this.chunk = chunk;
    this.events = chunk.events();
  }

  /** What to say of the JDK's lock events, which it keeps only above a threshold. */
  public static String shortWaitsAreMissing(long thresholdNanos, String remedy) {
    return "the Flight Recorder kept no wait for a lock that was shorter than "
        + Durations.format(thresholdNanos)
        + ", so brief contention is missing; "
        + remedy;
  }

  Run read(Event event) {
    if (Datadog.hasWritten(chunk)) {
      return Datadog.facts(chunk, event);
    } else if (!chunk.isFromAsyncProfiler()) {
      return ofJdk(event).with(Fact.ENGINE, "jfr");
    }
    Map<String, String> recording = chunk.settings().of(Settings.RECORDING);
    if (recording.isEmpty()) {
      return new Run();
    }
    return event == Event.CPU
        ? ofAsyncCpu(recording.getOrDefault("engine", ""), recording.getOrDefault("event", ""))
        : ofAsync(event).with(Fact.ENGINE, ASYNC_PROFILER).with(Fact.EVENT, event);
  }

  /** Up to version 3.0 it names only the event, and not the engine that it found for it. */
  private Run ofAsyncCpu(String engine, String event) {
    long interval = chunk.setting(JfrChunk.EXECUTION_SAMPLE, "interval").orElse(0);
    boolean userOnly =
        "true".equals(chunk.settings().of(JfrChunk.EXECUTION_SAMPLE).get("alluser"))
            || "user".equals(chunk.settings().of(Settings.RECORDING).get("ring"));
    Run run = new Run().with(Fact.EVENT, event).with(Fact.USER_ONLY, userOnly ? "true" : "");
    if (!CLOCKS.contains(event)) {
      return run.with(Fact.ENGINE, event).with(Fact.EVENT_COUNT, interval);
    }
    String name = !engine.isEmpty() ? engine : event.endsWith("timer") ? event : ASYNC_PROFILER;
    return run.with(Fact.ENGINE, name.equals("perf_events") ? "cpu-clock" : name)
        .with(Fact.INTERVAL_NANOS, interval == 0 ? DEFAULT_CPU_NANOS : interval);
  }

  private Run ofAsync(Event event) {
    if (event == Event.ALLOC) {
      long bytes = chunk.setting(JfrChunk.IN_NEW_TLAB, "alloc").orElse(0);
      return new Run().with(Fact.EVENT_COUNT, bytes == 0 ? AllocationSource.DEFAULT_BYTES : bytes);
    } else if (event == Event.LOCK) {
      return new Run()
          .with(Fact.INTERVAL_NANOS, chunk.setting(JfrChunk.MONITOR_ENTER, "lock").orElse(0));
    }
    // Wall time has a setting of its own where it is sampled beside another event.
    long nanos =
        chunk
            .setting(JfrChunk.EXECUTION_SAMPLE, "wall")
            .orElse(chunk.setting(JfrChunk.EXECUTION_SAMPLE, "interval").orElse(0));
    Run run = new Run().with(Fact.INTERVAL_NANOS, nanos == 0 ? DEFAULT_WALL_NANOS : nanos);
    return events.has(WallSource.BATCH)
        ? run.with(
            Fact.WARNING,
            "async-profiler batched the samples of waiting threads, which can give the time of a wait to the one before it; record with its nobatch option, or with 'hotline run --event wall'")
        : run;
  }

  private Run ofJdk(Event event) {
    if (event == Event.CPU) {
      return events.has(JfrChunk.CPU_TIME_SAMPLE)
          ? ofJdkCpu(JfrChunk.CPU_TIME_SAMPLE, "throttle")
          : ofJdkCpu(JfrChunk.EXECUTION_SAMPLE, "period");
    }
    Run run = new Run().with(Fact.EVENT, event);
    long threshold =
        Math.max(
            nanos(JfrChunk.MONITOR_ENTER, "threshold"), nanos(JfrChunk.THREAD_PARK, "threshold"));
    return event == Event.LOCK && threshold > 0
        ? run.with(
            Fact.WARNING, shortWaitsAreMissing(threshold, "record with 'hotline run --event lock'"))
        : run;
  }

  private Run ofJdkCpu(String type, String rateSetting) {
    Run run = events.has(type) ? new Run().with(Fact.EVENT, type) : new Run();
    long nanos = nanos(type, rateSetting);
    return nanos > 0 ? run.with(Fact.INTERVAL_NANOS, nanos) : run;
  }

  private long nanos(String type, String setting) {
    return Durations.parse(chunk.settings().of(type).getOrDefault(setting, "")).orElse(0);
  }
}
