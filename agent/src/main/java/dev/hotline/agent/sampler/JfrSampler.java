package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrSamples;
import dev.hotline.jfr.SamplerFacts;
import dev.hotline.util.OwnMap;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/** Has the Flight Recorder take the samples, and drains it by a relay. */
final class JfrSampler implements Sampler {
  // The Flight Recorder keeps its handler of SIGPROF after a recording has ended.
  private static final AtomicBoolean HAS_SIGNAL = new AtomicBoolean();

  private final List<JfrSamples> samples = new ArrayList<>();
  private final long pollNanos;
  private final Map<String, String> settings = new HashMap<>();
  private final Map<Event, Run> facts = new OwnMap<>();
  private final JfrRelay relay;
  private final long epochToNanoTime =
      System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());

  private JfrSampler(List<SamplingRequest> requests, Machine machine) throws IOException {
    this.pollNanos = requests.get(0).drainNanos();
    for (SamplingRequest request : requests) {
      Event event = request.event().event();
      samples.add(new JfrSamples(event, 0, WaitEngine.facts(event)));
      if (event == Event.ALLOC) {
        facts.put(event, enableAllocations());
      } else if (event == Event.LOCK) {
        facts.put(event, enableLocks(request.intervalNanos()));
      } else {
        facts.put(event, enableCpu(request.intervalNanos(), machine));
      }
    }
    this.relay = JfrRelay.start(settings);
  }

  static Sampler start(List<SamplingRequest> requests, Machine machine) throws IOException {
    if (!FlightRecorder.isAvailable()) {
      throw new IOException("this JVM has no Flight Recorder");
    }
    return new JfrSampler(requests, machine);
  }

  private Run enableCpu(long intervalNanos, Machine machine) {
    // The Flight Recorder counts its period in whole milliseconds.
    long millis = Math.max(1, Math.round(intervalNanos / 1e6));
    boolean cpuTime = maySampleCpuTime(machine);
    String type = cpuTime ? JfrChunk.CPU_TIME_SAMPLE : JfrChunk.EXECUTION_SAMPLE;
    enable(type, cpuTime ? "throttle" : "period", millis + " ms");
    settings.put("jdk.CPUTimeSamplesLost#enabled", "true");
    return new Run().with(Fact.EVENT, type).with(Fact.INTERVAL_NANOS, millis * 1_000_000);
  }

  /** These have no rate to set: there is one for each buffer that a thread fills. */
  private Run enableAllocations() {
    enable(JfrChunk.IN_NEW_TLAB, "stackTrace", "true");
    enable(JfrChunk.OUTSIDE_TLAB, "stackTrace", "true");
    return new Run();
  }

  private Run enableLocks(long thresholdNanos) {
    for (String type : new String[] {JfrChunk.MONITOR_ENTER, JfrChunk.THREAD_PARK}) {
      enable(type, "stackTrace", "true");
      enable(type, "threshold", thresholdNanos + " ns");
    }
    String remedy = "give a shorter one, as in lock:100us, or record with async-profiler";
    // It measures every longer wait, so there is no interval between samples.
    return new Run()
        .with(Fact.INTERVAL_NANOS, 0)
        .with(Fact.WARNING, SamplerFacts.shortWaitsAreMissing(thresholdNanos, remedy));
  }

  private void enable(String type, String setting, String value) {
    settings.put(type + "#enabled", "true");
    settings.put(type + "#" + setting, value);
  }

  /** Beside another handler of its signal, that sampler only complains on the program's stdout. */
  private static boolean maySampleCpuTime(Machine machine) {
    for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
      if (type.getName().equals(JfrChunk.CPU_TIME_SAMPLE) && machine.runs(Platform.Os.LINUX)) {
        if (type.isEnabled() || !machine.catches(AsyncLibrary.SIGPROF)) {
          HAS_SIGNAL.set(true);
        } else if (AsyncLibrary.hasRival(machine)) {
          HAS_SIGNAL.set(false);
        }
      }
    }
    return HAS_SIGNAL.get();
  }

  @Override
  public Run facts(Event event) {
    Run all = facts.getOrDefault(event, new Run());
    for (JfrSamples some : samples) {
      all = some.event() == event ? all.with(some.facts()) : all;
    }
    return all;
  }

  @Override
  public List<String> warnings() {
    Run seen = samples.get(0).facts(); // Only CPU time learns of any, and it comes first.
    return seen.has(Fact.WARNING) ? List.of(seen.text(Fact.WARNING)) : List.of();
  }

  @Override
  public long pollNanos() {
    return pollNanos;
  }

  @Override
  public void poll(SampleListener listener) throws IOException {
    relay.poll(settings, chunk -> read(chunk, listener));
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    relay.stop(chunk -> read(chunk, listener));
  }

  private void read(JfrChunk chunk, SampleListener listener) throws IOException {
    for (JfrSamples some : samples) {
      long start = chunk.startNanos() + epochToNanoTime;
      listener.addLost(some.event(), some.read(chunk, start, listener::put));
    }
  }
}
