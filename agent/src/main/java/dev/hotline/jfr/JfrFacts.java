package dev.hotline.jfr;

import dev.hotline.format.Durations;
import dev.hotline.format.JvmArguments;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import one.jfr.JfrReader;

/** Reads what a chunk says about its JVM and its sampler. */
final class JfrFacts {
  // async-profiler's interval when it is given none, which it records as 0.
  private static final long DEFAULT_INTERVAL_NANOS = 10_000_000;

  // async-profiler sets DebugNonSafepoints, and this early in a JVM's life little is compiled.
  private static final long START_MILLIS = 1000;

  private final JfrReader reader;
  private final Events events;
  private Run run = new Run();

  JfrFacts(JfrReader reader, Events events) {
    this.reader = reader;
    this.events = events;
  }

  static boolean isFromAsyncProfiler(Events events) {
    return events.idOf("profiler.Log") >= 0;
  }

  Run read() {
    events.forEachBody("jdk.JVMInformation", this::readJvm);
    events.forEachBody("jdk.InitialSystemProperty", this::readProperty);
    events.forEachBody("jdk.CPUInformation", this::readCpu);
    if (isFromAsyncProfiler(events)) {
      readAsyncProfilerSettings();
    } else if (events.has(JfrChunk.CPU_TIME_SAMPLE)) {
      readJdkSettings(JfrChunk.CPU_TIME_SAMPLE, "throttle");
    } else {
      readJdkSettings(JfrChunk.EXECUTION_SAMPLE, "period");
    }
    return run;
  }

  private void readJvm() {
    put(Fact.JVM_NAME, string());
    // "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 ...", or the bare version.
    put(Fact.JAVA_VERSION, string().replaceFirst("(?s)[^(]*\\(([^)]*)\\).*", "$1"));
    List<String> arguments = List.of(string().split(" "));
    put(
        Fact.JVM_FLAGS,
        arguments.stream()
            .filter(argument -> argument.startsWith("-XX:"))
            .collect(Collectors.joining(" ")));
    List<String> all = new ArrayList<>(List.of(string().split(" "))); // Those of a flags file.
    all.addAll(arguments);
    String command = string();
    put(Fact.MAIN_CLASS, command.split(" ", 2)[0]);
    put(Fact.MAIN_SOURCE, JvmArguments.sourceOf(command));
    long jvmAgeMillis = reader.chunkStartNanos / 1_000_000 - reader.getVarlong();
    boolean early = isFromAsyncProfiler(events) && jvmAgeMillis < START_MILLIS;
    if (!JvmArguments.debugNonSafepoints(all).orElse(early)) {
      put(Fact.WHY_COARSE, "the JVM ran without DebugNonSafepoints");
    }
    put(Fact.PID, Long.toString(reader.getVarlong()));
  }

  private void readProperty() {
    String name = string();
    if (name.equals("java.home")) {
      put(Fact.JAVA_HOME, string());
    } else if (name.equals("java.class.path")) {
      put(Fact.CLASS_PATH, string());
    }
  }

  private void readCpu() {
    string();
    put(Fact.CPU, string().replaceFirst("(?s)^(?:Brand: )?([^,\n]*).*", "$1").trim());
  }

  private void readAsyncProfilerSettings() {
    Map<String, String> recording = settingsOf("jdk.ActiveRecording");
    String engine = recording.get("engine");
    if (engine == null) {
      return;
    }
    String event = recording.getOrDefault("event", "");
    Map<String, String> sampling = settingsOf(JfrChunk.EXECUTION_SAMPLE);
    String interval = sampling.getOrDefault("interval", "0");
    boolean clock = event.equals("cpu") || event.equals("cpu-clock");
    if (engine.equals("perf_events") && !clock) {
      put(Fact.ENGINE, event);
      put(Fact.EVENT_COUNT, interval);
    } else {
      put(Fact.ENGINE, engine.equals("perf_events") ? "cpu-clock" : engine);
      put(Fact.INTERVAL_NANOS, interval.equals("0") ? "" + DEFAULT_INTERVAL_NANOS : interval);
    }
    put(Fact.EVENT, event);
    put(Fact.USER_ONLY, "true".equals(sampling.get("alluser")) ? "true" : "");
  }

  private void readJdkSettings(String event, String rateSetting) {
    put(Fact.ENGINE, "jfr");
    if (events.has(event)) {
      put(Fact.EVENT, event);
    }
    Durations.parse(settingsOf(event).getOrDefault(rateSetting, ""))
        .ifPresent(nanos -> put(Fact.INTERVAL_NANOS, Long.toString(nanos)));
  }

  private Map<String, String> settingsOf(String event) {
    int id = events.idOf(event);
    Map<String, String> settings = new HashMap<>();
    events.forEachBody(
        "jdk.ActiveSetting",
        () -> {
          if (reader.getVarlong() == id) {
            settings.put(string(), string());
          }
        });
    return settings;
  }

  private void put(Fact fact, String value) {
    if (!value.isEmpty()) {
      run = run.with(fact, value);
    }
  }

  private String string() {
    return Objects.requireNonNullElse(reader.getString(), "");
  }
}
