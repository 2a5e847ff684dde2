package dev.hotline.agent.sampler;

import static dev.hotline.format.Event.ALLOC;
import static dev.hotline.format.Event.CPU;
import static dev.hotline.format.Event.WALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hotline.agent.host.Machine;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SeveralEnginesTest {
  private static final long SLOW = 4_000_000_000L;

  private final List<String> log = new CopyOnWriteArrayList<>();

  @Test
  void eachEventGetsItsBestEngineAndFactsOfItsOwn() throws IOException {
    Run facts =
        start(
                "cpu,wall,alloc",
                null,
                fake("broken", ALLOC),
                fake("a", CPU, WALL),
                fake("b", CPU, ALLOC))
            .facts();

    assertThat(log).containsExactly("a starts [cpu, wall]", "b starts [alloc]");
    assertThat(facts.events()).containsExactly(CPU, WALL, ALLOC);
    assertThat(facts.events())
        .map(it -> facts.of(it).text(Fact.ENGINE))
        .containsExactly("a", "a", "b");
    assertThat(facts.of(WALL).number(Fact.INTERVAL_NANOS)).isEqualTo(50_000_000);
    assertThat(facts.of(ALLOC).text(Fact.PASSED_OVER)).isEqualTo("broken: on purpose");
    assertThat(facts.of(CPU).has(Fact.PASSED_OVER)).isFalse();
  }

  @Test
  void eventWithNoEngineIsAWarningUnlessItIsTheOnlyOne() throws IOException {
    Run facts = start("cpu,alloc", null, fake("broken", ALLOC), fake("a", CPU)).facts();

    assertThat(facts.events()).containsExactly(CPU);
    assertThat(facts.text(Fact.WARNING)).startsWith("no engine works here for alloc (broken: on");
    assertThatIOException()
        .isThrownBy(() -> start("live", null, fake("a", CPU)))
        .withMessage("no engine works here for live; record cpu instead");
  }

  @Test
  void forcedEngineBindsOnlyTheEventsThatItCanSample() throws IOException {
    start("cpu,alloc", "b", fake("a", CPU, ALLOC), fake("b", CPU));

    assertThat(log).containsExactly("a starts [alloc]", "b starts [cpu]");
  }

  @Test
  void forcedEngineThatFailsLeavesNoOtherRunning() {
    assertThatIOException()
        .isThrownBy(() -> start("cpu,alloc", "broken", fake("a", CPU, ALLOC), fake("broken", CPU)))
        .withMessageStartingWith("cannot use engine broken");
    assertThat(log).containsExactly("a starts [alloc]", "a stops");
  }

  @Test
  @Timeout(30)
  void supplementKeepsItsOwnBeatBesideTheEventsEngine() throws Exception {
    Ladder.Started started = start("wall", null, fake("extra", WALL), fake("a", WALL));
    SampleListener listener = SampleListener.closed();

    started.sampler().begin(listener);
    while (!log.contains("extra polls")) {
      Thread.sleep(1);
    }
    started.sampler().stop(listener);

    assertThat(started.facts().text(Fact.ENGINE)).isEqualTo("a");
    assertThat(log)
        .startsWith("a starts [wall]", "extra starts [wall]")
        .contains("a stops")
        .endsWith("extra stops")
        .doesNotContain("a polls");
  }

  private static Ladder.Started start(String events, String forced, Engine... rungs)
      throws IOException {
    List<SamplingRequest> requests =
        EventSpec.parseAll(events).stream()
            .map(it -> new SamplingRequest(it, it.intervalNanos(true, Platform.Os.LINUX), SLOW))
            .toList();
    return new Ladder(new Machine(Path.of("/")), List.of(rungs)).start(requests, forced);
  }

  private Engine fake(String name, Event... events) {
    return new Fake(name, List.of(events), log);
  }

  private record Fake(String name, List<Event> events, List<String> log)
      implements Engine, Sampler {
    @Override
    public boolean samples(Event event) {
      return events.contains(event);
    }

    @Override
    public boolean supplements() {
      return name.equals("extra");
    }

    @Override
    public Sampler start(List<SamplingRequest> requests) throws IOException {
      if (name.equals("broken")) {
        throw new IOException("on purpose");
      }
      log.add(name + " starts " + SamplingRequest.eventsOf(requests));
      return this;
    }

    @Override
    public Run facts(Event event) {
      return new Run();
    }

    @Override
    public long pollNanos() {
      return supplements() ? 1_000_000 : SLOW;
    }

    @Override
    public void poll(SampleListener listener) {
      log.add(name + " polls");
    }

    @Override
    public void stop(SampleListener listener) {
      log.add(name + " stops");
    }
  }
}
