package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.SamplerFacts;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The engines that are async-profiler, each on its own source of interrupts. */
final class AsyncEngine implements Engine {
  enum Source {
    CYCLES("cycles"),
    // Never plain "cpu", which becomes ctimer without a word for a user who is not root.
    CPU_CLOCK("cpu-clock"),
    /** For macOS, where "cpu" is a thread that signals each running one in turn. */
    POLL("poll"),
    CTIMER("ctimer"),
    /** Its clock for wall time, and its hooks in the JVM for allocation and locks. */
    OTHER_EVENTS(SamplerFacts.ASYNC_PROFILER);

    private final String engineName;

    Source(String engineName) {
      this.engineName = engineName;
    }
  }

  private static final String UNFAIR =
      "on macOS, ctimer gives some threads more than their share of the samples; leave the engine"
          + " out, and record wall time in a run of its own";

  private final Source source;
  private final Machine machine;

  AsyncEngine(Source source, Machine machine) {
    this.source = source;
    this.machine = machine;
  }

  @Override
  public String name() {
    return source.engineName;
  }

  @Override
  public boolean samples(Event event) {
    return source == Source.OTHER_EVENTS ? isOther(event) : event == Event.CPU;
  }

  private static boolean isOther(Event event) {
    return event == Event.WALL || event == Event.ALLOC || event == Event.LOCK;
  }

  /** It can be started only once, so with CPU time it takes its other events along. */
  @Override
  public List<Event> takes(List<Event> wanted) {
    List<Event> events = new ArrayList<>(wanted);
    events.removeIf(event -> !samples(event) && !isOther(event));
    return source == Source.OTHER_EVENTS || events.contains(Event.CPU) ? events : List.of();
  }

  @Override
  public String nameFor(Event event) {
    return event == Event.CPU ? name() : Source.OTHER_EVENTS.engineName;
  }

  @Override
  public boolean conflictsWith(Engine running) {
    return running instanceof AsyncEngine;
  }

  @Override
  public void checkHarmless() throws IOException {
    if (source == Source.CYCLES && machine.isHybrid()) {
      throw new IOException("it would miss the time on this processor's efficiency cores");
    }
    if (source == Source.CPU_CLOCK || (source == Source.CYCLES && !machine.lacksPmu())) {
      new DescriptorGuard(machine).checkHarmless();
    }
  }

  @Override
  public Sampler start(List<SamplingRequest> requests) throws IOException {
    if (source == Source.CYCLES || source == Source.CPU_CLOCK) {
      if (!machine.runs(Platform.Os.LINUX)) {
        throw new IOException("perf events need Linux");
      } else if (source == Source.CYCLES && machine.lacksPmu()) {
        throw new IOException("this machine has no PMU");
      }
    }
    if (source == Source.POLL && SamplingRequest.eventsOf(requests).contains(Event.WALL)) {
      throw new IOException("wall time needs its thread");
    }
    return new AsyncSampler(AsyncLibrary.open(machine), triggerOf(requests.get(0)), requests);
  }

  Trigger triggerOf(SamplingRequest request) {
    switch (source) {
      case CYCLES:
        return cycles(request);
      case CPU_CLOCK:
        return perf(Ticker.Perf.CPU_CLOCK, request.intervalNanos(), new Run(), request);
      case POLL:
        return timer("cpu", new Run(), request);
      case CTIMER:
        if (machine.runs(Platform.Os.MACOS)) {
          return timer("itimer", new Run().with(Fact.WARNING, UNFAIR), request);
        }
        return Jvmti.isLoaded()
            ? new Ticker(Ticker.Perf.NONE, 0, new Run(), request, null)
            : timer("ctimer", new Run(), request);
      default:
        return new BuiltInTrigger(optionOf(request), new Run(), request, null);
    }
  }

  private static Trigger timer(String event, Run facts, SamplingRequest request) {
    return new BuiltInTrigger(BuiltInTrigger.timer(event, request), facts, request, null);
  }

  private Trigger cycles(SamplingRequest request) {
    long cycles = request.cycles(machine.nominalHertz());
    Run facts = new Run().with(Fact.EVENT, EventSpec.cyclesName()).with(Fact.EVENT_COUNT, cycles);
    if (machine.isHybrid()) {
      facts =
          facts.with(
              Fact.WARNING,
              "cycles are not counted on this processor's efficiency cores; record with cpu-clock");
    }
    return perf(Ticker.Perf.CYCLES, cycles, facts, request);
  }

  private Trigger perf(Ticker.Perf kind, long count, Run facts, SamplingRequest request) {
    DescriptorGuard watch = new DescriptorGuard(machine);
    if (Jvmti.isLoaded()) {
      return new Ticker(kind, count, facts, request, watch);
    }
    // A signal from within the kernel would fail the system call that it met.
    String event = "event=" + name() + ",alluser,interval=" + count + AsyncLibrary.signalOption();
    return new BuiltInTrigger(event, facts.with(Fact.USER_ONLY, true), request, watch);
  }

  /** What starts an event other than CPU time. */
  static String optionOf(SamplingRequest request) {
    Event event = request.event().event();
    // In batches, a thread that goes from one wait to the next with little work between them is
    // taken to be at the first still, which can turn a split of 3:1 into 1:3.
    return event + "=" + request.interval() + (event == Event.WALL ? ",nobatch" : "");
  }
}
