package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the best engine that works, and keeps the reasons why the better ones did not. */
public final class Ladder {
  private final Machine machine;
  private final List<Engine> rungs;

  /** With {@code sparesCode}, no engine discards code that the JIT has compiled. */
  public Ladder(Machine machine, boolean sparesCode) {
    this(machine, allEngines(machine, sparesCode));
  }

  Ladder(Machine machine, List<Engine> rungs) {
    this.machine = machine;
    this.rungs = rungs;
  }

  private static List<Engine> allEngines(Machine machine, boolean sparesCode) {
    return List.of(
        new AsyncEngine(AsyncEngine.Source.CYCLES, machine),
        new AsyncEngine(AsyncEngine.Source.CPU_CLOCK, machine),
        new AsyncEngine(AsyncEngine.Source.CTIMER, machine),
        new AsyncEngine(AsyncEngine.Source.OTHER_EVENTS, machine),
        new JfrEngine(machine, sparesCode),
        new TimerEngine());
  }

  /**
   * Checks that an engine exists, and can sample an event at all.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public static void check(String engine, Event event) {
    List<String> fitting = new ArrayList<>();
    boolean known = false;
    for (Engine rung : allEngines(new Machine(Path.of("/")), false)) {
      known |= rung.name().equals(engine);
      if (rung.samples(event)) {
        fitting.add(rung.name());
      }
    }
    if (!fitting.contains(engine)) {
      throw new IllegalArgumentException(
          known
              ? "the engine " + engine + " cannot sample " + event + "; leave the engine out"
              : "unknown engine '" + engine + "'; use one of " + String.join(", ", fitting));
    }
  }

  /**
   * Starts sampling.
   *
   * @param forced the only engine to try, if any
   * @throws IOException with the reasons and the remedy, if no engine starts
   */
  public Started start(SamplingRequest asked, @Nullable String forced) throws IOException {
    SamplingRequest request =
        asked.event().asksForCycles() && asked.event().count() > 0
            ? asked.timedAt(machine.nominalHertz())
            : asked;
    Event event = request.event().event();
    List<String> reasons = new ArrayList<>();
    for (Engine engine : rungs) {
      if (!engine.samples(event) || (forced != null && !forced.equals(engine.name()))) {
        continue;
      }
      try {
        if (forced == null) {
          engine.checkHarmless();
        }
        Sampler sampler = engine.start(request);
        return new Started(sampler, factsOf(engine, sampler, request, reasons));
      } catch (IOException | RuntimeException | LinkageError e) {
        reasons.add(engine.name() + ": " + Failures.describe(e));
      }
    }
    throw new IOException(
        forced == null
            ? "no engine works here"
                + (event == Event.CPU ? "" : " for " + event)
                + " ("
                + String.join("; ", reasons)
                + ")"
                + (event == Event.CPU ? "" : "; record cpu instead")
            : "cannot use engine "
                + String.join("; ", reasons)
                + "; leave the engine out to get the best one that works");
  }

  private static Run factsOf(
      Engine engine, Sampler sampler, SamplingRequest request, List<String> reasons) {
    Event event = request.event().event();
    Run facts =
        new Run()
            .with(Fact.ENGINE, engine.name())
            .with(Fact.EVENT, event)
            .with(Fact.INTERVAL_NANOS, event == Event.ALLOC ? 0 : request.intervalNanos())
            .with(Fact.PASSED_OVER, String.join("\n", reasons))
            .with(sampler.facts());
    if (request.event().asksForCycles() && !engine.name().equals("cycles")) {
      String why = reasons.isEmpty() ? "another engine was forced" : reasons.get(0);
      return facts.with(
          Fact.WARNING,
          request.event()
              + " was not counted ("
              + why
              + "), so "
              + engine.name()
              + " sampled CPU time instead; for cycles, record on a machine with a PMU");
    }
    return facts;
  }

  /** A running sampler, and what the profile should say about it. */
  public static final class Started {
    private final Sampler sampler;
    private final Run facts;

    Started(Sampler sampler, Run facts) {
      this.sampler = sampler;
      this.facts = facts;
    }

    public Sampler sampler() {
      return sampler;
    }

    public Run facts() {
      return facts;
    }
  }
}
