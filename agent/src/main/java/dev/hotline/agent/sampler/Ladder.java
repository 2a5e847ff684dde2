package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Failures;
import dev.hotline.util.OwnMap;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Starts the best engine that works for each event, and keeps the reasons why better ones did not.
 */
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

  static List<Engine> allEngines(Machine machine, boolean sparesCode) {
    boolean polls = machine.runs(Platform.Os.MACOS);
    return List.of(
        new HeapEngine(),
        new AsyncEngine(AsyncEngine.Source.CYCLES, machine),
        new AsyncEngine(polls ? AsyncEngine.Source.POLL : AsyncEngine.Source.CPU_CLOCK, machine),
        new AsyncEngine(AsyncEngine.Source.CTIMER, machine),
        new AsyncEngine(AsyncEngine.Source.OTHER_EVENTS, machine),
        new JfrEngine(machine, sparesCode),
        new TimerEngine(),
        WaitEngine.VIRTUAL_WAITS,
        WaitEngine.LONG_WAITS);
  }

  /**
   * Checks that an engine exists, and can sample one of the events at all.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public static void check(String engine, List<Event> events) {
    List<String> fitting = new ArrayList<>();
    boolean known = false;
    for (Engine rung : allEngines(new Machine(Path.of("/")), false)) {
      known |= rung.name().equals(engine);
      for (Event event : events) {
        if (rung.samples(event) && !rung.supplements() && !fitting.contains(rung.name())) {
          fitting.add(rung.name());
        }
      }
    }
    if (!fitting.contains(engine)) {
      throw new IllegalArgumentException(
          known
              ? "the engine "
                  + engine
                  + " cannot sample "
                  + listed(events, " or ")
                  + "; leave the engine out"
              : "unknown engine '" + engine + "'; use one of " + String.join(", ", fitting));
    }
  }

  private static String listed(Collection<Event> events, String between) {
    StringJoiner text = new StringJoiner(between);
    events.forEach(event -> text.add(event.toString()));
    return text.toString();
  }

  /**
   * Starts sampling. An event that no engine can sample is left out, with a warning.
   *
   * @param asked in the order of their events
   * @param forced the only engine to try for the events that it can sample, if any
   * @throws IOException with the reasons and the remedy, if that one or all of them do not start
   */
  public Started start(List<SamplingRequest> asked, @Nullable String forced) throws IOException {
    Climb climb = new Climb(asked, forced);
    for (Engine engine : rungs) {
      if (!engine.supplements()) {
        climb.offer(engine);
      }
    }
    climb.check();
    for (Engine engine : rungs) {
      if (engine.supplements()) {
        climb.supplement(engine);
      }
    }
    return climb.started();
  }

  /** One way down the ladder. */
  private final class Climb {
    private final List<SamplingRequest> requests = new ArrayList<>();
    private final @Nullable String forced;
    private final List<Event> wanted;
    private final Map<Event, List<String>> reasons = new OwnMap<>();
    private final Map<Event, Run> facts = new OwnMap<>();
    private final List<Engine> running = new ArrayList<>();
    private final Samplers samplers = new Samplers();
    private final List<String> warnings = new ArrayList<>();

    Climb(List<SamplingRequest> asked, @Nullable String forced) {
      for (SamplingRequest it : asked) {
        boolean counted = it.event().asksForCycles() && it.event().count() > 0;
        requests.add(counted ? it.timedAt(machine.nominalHertz()) : it);
      }
      this.forced = forced;
      this.wanted = SamplingRequest.eventsOf(requests);
    }

    void offer(Engine engine) {
      List<Event> open = new ArrayList<>(wanted);
      open.removeIf(event -> isForced(event) && !engine.nameFor(event).equals(forced));
      List<Event> events = engine.takes(open);
      if (events.isEmpty()) {
        return;
      }
      try {
        for (Engine other : running) {
          if (engine.conflictsWith(other)) {
            throw new IOException("it refused this event beside the others");
          }
        }
        if (!engine.name().equals(forced)) {
          engine.checkHarmless();
        }
        adopt(engine, engine.start(requestsOf(events)), events);
      } catch (IOException | RuntimeException | LinkageError e) {
        for (Event event : events) {
          if (engine.samples(event)) {
            reasonsOf(event).add(engine.name() + ": " + Failures.describe(e));
          }
        }
      }
    }

    private void adopt(Engine engine, Sampler sampler, List<Event> offered) {
      List<Event> events = new ArrayList<>(offered);
      events.removeIf(event -> !sampler.samples(event));
      for (SamplingRequest request : requestsOf(events)) {
        Event event = request.event().event();
        facts.put(event, factsOf(engine, sampler, request, reasonsOf(event)));
      }
      wanted.removeAll(events);
      running.add(engine);
      samplers.add(sampler, events);
    }

    void supplement(Engine engine) {
      List<Event> events = engine.takes(sampled());
      try {
        if (!events.isEmpty()) {
          engine.checkHarmless();
          Sampler sampler = engine.start(requestsOf(events));
          samplers.add(sampler, events);
          events.forEach(event -> facts.merge(event, sampler.facts(event), Run::with));
        }
      } catch (IOException | RuntimeException | LinkageError e) {
        warnings.add(Failures.describe(e));
      }
    }

    void check() throws IOException {
      List<String> failures = new ArrayList<>();
      for (Event event : wanted) {
        String why = String.join("; ", reasonsOf(event));
        if (isForced(event)) {
          samplers.abandon();
          throw new IOException(
              "cannot use engine " + why + "; leave the engine out to get the best one that works");
        }
        failures.add(
            "no engine works here"
                + (event == Event.CPU && requests.size() == 1 ? "" : " for " + event)
                + (why.isEmpty() ? "" : " (" + why + ")"));
      }
      if (running.isEmpty()) {
        throw new IOException(
            String.join("; ", failures)
                + (wanted.contains(Event.CPU) ? "" : "; record cpu instead"));
      }
      failures.forEach(it -> warnings.add(it + ", so the recording has only the other events"));
    }

    Started started() {
      List<Event> events = sampled();
      Run all = new Run();
      if (events.size() == 1) {
        all = facts.getOrDefault(events.get(0), all);
        if (all.has(Fact.WARNING)) {
          warnings.add(0, all.text(Fact.WARNING));
        }
      } else {
        all = all.with(Fact.EVENTS, listed(events, ","));
        for (Event event : events) {
          all = all.with(event, facts.getOrDefault(event, new Run()));
        }
      }
      return new Started(
          samplers.asOne(),
          warnings.isEmpty() ? all : all.with(Fact.WARNING, String.join("; ", warnings)));
    }

    private boolean isForced(Event event) {
      for (Engine engine : rungs) {
        if (engine.name().equals(forced) && engine.samples(event)) {
          return true;
        }
      }
      return false;
    }

    private List<Event> sampled() {
      List<Event> events = SamplingRequest.eventsOf(requests);
      events.removeAll(wanted);
      return events;
    }

    private List<SamplingRequest> requestsOf(List<Event> events) {
      List<SamplingRequest> some = new ArrayList<>(requests);
      some.removeIf(request -> !events.contains(request.event().event()));
      return some;
    }

    private List<String> reasonsOf(Event event) {
      return reasons.computeIfAbsent(event, first -> new ArrayList<>());
    }
  }

  private static Run factsOf(
      Engine engine, Sampler sampler, SamplingRequest request, List<String> reasons) {
    Event event = request.event().event();
    Run facts =
        new Run()
            .with(Fact.ENGINE, engine.nameFor(event))
            .with(Fact.EVENT, event)
            .with(Fact.INTERVAL_NANOS, event.isInBytes() ? 0 : request.intervalNanos())
            .with(Fact.PASSED_OVER, String.join("\n", reasons))
            .with(sampler.facts(event));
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
