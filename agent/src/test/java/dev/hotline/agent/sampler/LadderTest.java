package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LadderTest {
  private static final List<String> ENGINES =
      List.of("cycles", "cpu-clock", "ctimer", "jfr", "timer");
  private static final SamplingRequest CPU = new SamplingRequest(EventSpec.CPU, 1_000_000, 0);
  private static final SamplingRequest CYCLES =
      new SamplingRequest(EventSpec.parse("CPU_CLK_UNHALTED:400000"), 1_000_000, 0);

  @TempDir Path root;
  private final List<String> tried = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"0, cycles", "1, cpu-clock", "2, ctimer", "3, jfr", "4, timer"})
  void stepsDownPastEachEngineThatFails(int broken, String engine) throws IOException {
    Run facts = ladder(broken).start(List.of(CPU), null).facts();

    assertThat(facts.text(Fact.ENGINE)).isEqualTo(engine);
    assertThat(tried).isEqualTo(ENGINES.subList(0, broken + 1));
    assertThat(facts.text(Fact.PASSED_OVER).lines())
        .isEqualTo(tried.stream().limit(broken).map(name -> name + ": on purpose").toList());
    assertThat(facts.number(Fact.INTERVAL_NANOS)).isEqualTo(1_000_000);
    assertThat(facts.has(Fact.WARNING)).isFalse();
  }

  @Test
  void unknownEngineIsAnsweredWithThoseThatSampleTheEvent() {
    assertThatThrownBy(() -> Ladder.check("fast", List.of(Event.CPU)))
        .hasMessageEndingWith("one of " + String.join(", ", ENGINES));
    assertThatThrownBy(() -> Ladder.check("fast", List.of(Event.LOCK)))
        .hasMessageEndingWith("one of async-profiler, jfr");
  }

  @Test
  void withNoEngineItGivesEveryReason() {
    assertThatIOException()
        .isThrownBy(() -> ladder(5).start(List.of(CPU), null))
        .withMessageContainingAll("no engine works", "cycles: on purpose", "; timer: on purpose");
  }

  @Test
  void forcedEngineIsTheOnlyOneTried() throws IOException {
    assertThat(ladder(0).start(List.of(CPU), "jfr").facts().text(Fact.ENGINE)).isEqualTo("jfr");
    assertThatIOException()
        .isThrownBy(() -> ladder(2).start(List.of(CPU), "cpu-clock"))
        .withMessageStartingWith("cannot use engine cpu-clock: on purpose; leave the engine out");
    assertThat(tried).containsExactly("jfr", "cpu-clock");
  }

  @Test
  void cyclesThatCannotBeCountedBecomeTimeAndAWarning() throws IOException {
    write("proc/cpuinfo", "model name : Some CPU @ 2.00GHz");

    Run facts = ladder(1).start(List.of(CYCLES), null).facts();

    assertThat(facts.number(Fact.INTERVAL_NANOS)).isEqualTo(200_000);
    assertThat(facts.text(Fact.WARNING))
        .startsWith("CPU_CLK_UNHALTED:400000 was not counted (cycles: on purpose), so cpu-clock");
  }

  @Test
  void cyclesWarnOnlyWhereAnotherEngineRuns() throws IOException {
    assertThat(ladder(0).start(List.of(CYCLES), null).facts().has(Fact.WARNING)).isFalse();
    assertThat(ladder(0).start(List.of(CYCLES), "timer").facts().text(Fact.WARNING))
        .contains("forced");
  }

  private void write(String file, String line) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), line);
  }

  /** A ladder whose best engines fail, in each of the ways that a real one can. */
  private Ladder ladder(int broken) {
    List<Engine> rungs = new ArrayList<>();
    for (String name : ENGINES) {
      int rung = rungs.size();
      rungs.add(
          new Engine() {
            @Override
            public String name() {
              return name;
            }

            @Override
            public Sampler start(List<SamplingRequest> requests) throws IOException {
              tried.add(name);
              if (rung >= broken) {
                return new TimerSampler(requests.get(0).intervalNanos());
              }
              switch (rung % 3) {
                case 0 -> throw new IOException("on purpose");
                case 1 -> throw new IllegalStateException("on purpose");
                default -> throw new UnsatisfiedLinkError("on\npurpose");
              }
            }
          });
    }
    return new Ladder(new Machine(root), rungs);
  }
}
