package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.SamplerFacts;
import java.io.IOException;

/** The engines that are async-profiler, each on its own source of interrupts. */
final class AsyncEngine implements Engine {
  enum Source {
    CYCLES("cycles"),
    // Never plain "cpu", which becomes ctimer without a word for a user who is not root.
    CPU_CLOCK("cpu-clock"),
    CTIMER("ctimer"),
    /** Its clock for wall time, and its hooks in the JVM for allocation and locks. */
    OTHER_EVENTS(SamplerFacts.ASYNC_PROFILER);

    private final String engineName;

    Source(String engineName) {
      this.engineName = engineName;
    }
  }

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
    return (event == Event.CPU) != (source == Source.OTHER_EVENTS);
  }

  @Override
  public void checkHarmless() throws IOException {
    if (source == Source.CPU_CLOCK || (source == Source.CYCLES && !machine.lacksPmu())) {
      new PerfWatch(machine).checkHarmless();
    }
  }

  @Override
  public Sampler start(Request request) throws IOException {
    if (source == Source.OTHER_EVENTS) {
      return startOther(request);
    }
    if (source == Source.CTIMER) {
      return new AsyncSampler(load(), AsyncSampler.cpuTimer(request), new Run(), request, null);
    }
    if (!Machine.isLinux()) {
      throw new IOException("perf events need Linux");
    }
    if (source == Source.CPU_CLOCK) {
      return startPerf("event=cpu-clock,interval=" + request.intervalNanos(), new Run(), request);
    }
    if (machine.lacksPmu()) {
      throw new IOException("this machine has no PMU");
    }
    long cycles = request.cycles(machine.nominalHertz());
    Run facts = new Run().with(Fact.EVENT, EventSpec.cyclesName()).with(Fact.EVENT_COUNT, cycles);
    return startPerf("event=cycles,interval=" + cycles, facts, request);
  }

  private Sampler startOther(Request request) throws IOException {
    Event event = request.event().event();
    if (event == Event.ALLOC) {
      long bytes = request.event().count();
      Run facts = new Run().with(Fact.EVENT_COUNT, bytes);
      return new AsyncSampler(load(), "alloc=" + bytes, facts, request, null);
    }
    // In batches, a thread that goes from one wait to the next with little work between them is
    // taken to be at the first still, which can turn a split of 3:1 into 1:3.
    String option = event + "=" + request.intervalNanos() + (event == Event.WALL ? ",nobatch" : "");
    return new AsyncSampler(load(), option, new Run(), request, null);
  }

  private Sampler startPerf(String event, Run facts, Request request) throws IOException {
    AsyncSampler.Commands profiler = load();
    // Where it may not sample the kernel, async-profiler leaves that out without a word.
    if (request.event().includesKernel() && machine.maySampleKernel()) {
      try {
        return new AsyncSampler(profiler, event, facts, request, new PerfWatch(machine));
      } catch (IllegalStateException e) {
        // A security module may forbid the kernel even so.
      }
    }
    return new AsyncSampler(
        profiler,
        event + ",alluser",
        facts.with(Fact.USER_ONLY, true),
        request,
        new PerfWatch(machine));
  }

  private AsyncSampler.Commands load() throws IOException {
    return AsyncLibrary.open(machine);
  }
}
