package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Platform;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MacOsEnginesTest {
  private static final Machine MAC =
      new Machine(Path.of("nowhere"), new Platform("Mac OS X", "aarch64"));
  private static final SamplingRequest CPU = new SamplingRequest(EventSpec.CPU, 1_000_000, 0);

  @Test
  void theFairEngineIsTheFirstThatCanStart() {
    assertThat(Ladder.allEngines(MAC, false))
        .filteredOn(engine -> engine.samples(Event.CPU))
        .map(Engine::name)
        .containsExactly("cycles", "poll", "ctimer", "jfr", "timer");
    assertThatIOException()
        .isThrownBy(() -> new AsyncEngine(AsyncEngine.Source.CYCLES, MAC).start(List.of(CPU)))
        .withMessage("perf events need Linux");
  }

  @Test
  void onlyTheProcessTimerWarnsThatItFavoursThreads() {
    Trigger poll = new AsyncEngine(AsyncEngine.Source.POLL, MAC).triggerOf(CPU);
    Trigger timer = new AsyncEngine(AsyncEngine.Source.CTIMER, MAC).triggerOf(CPU);

    assertThat(poll.event()).startsWith("event=cpu,interval=1000000");
    assertThat(poll.facts().has(Fact.WARNING)).isFalse();
    assertThat(timer.event()).startsWith("event=itimer,interval=1000000");
    assertThat(timer.facts().text(Fact.WARNING)).contains("more than their share");
  }

  @Test
  void cpuTimeIsSampledLessOftenSinceEachRoundVisitsEveryThread() {
    assertThat(EventSpec.CPU.intervalNanos(true, Platform.Os.MACOS)).isEqualTo(10_000_000);
    assertThat(EventSpec.CPU.intervalNanos(true, Platform.Os.LINUX)).isEqualTo(1_000_000);
    assertThat(EventSpec.parse("lock").intervalNanos(true, Platform.Os.MACOS)).isEqualTo(1_000_000);
  }

  @Test
  void pollStepsAsideSoThatWallTimeIsNotLost() {
    SamplingRequest wall = new SamplingRequest(EventSpec.parse("wall"), 10_000_000, 0);

    assertThatIOException()
        .isThrownBy(() -> new AsyncEngine(AsyncEngine.Source.POLL, MAC).start(List.of(CPU, wall)))
        .withMessageContaining("wall time");
  }
}
