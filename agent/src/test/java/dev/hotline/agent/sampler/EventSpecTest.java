package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hotline.format.Event;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventSpecTest {
  @ParameterizedTest
  @CsvSource({
    "cpu, false, 0, true",
    "CPU_CLK_UNHALTED, true, 0, true",
    "CPU_CLK_UNHALTED:400000, true, 400000, true",
    "cpu_clk_unhalted:400000:0x00, true, 400000, true",
    "CPU_CLK_UNHALTED:400000:0:1:1, true, 400000, true",
    "CPU_CLK_UNHALTED:400000:0:0:1, true, 400000, false"
  })
  void readsOprofilesSpelling(String text, boolean cycles, long count, boolean kernel) {
    EventSpec event = EventSpec.parse(text);

    assertThat(event.asksForCycles()).isEqualTo(cycles);
    assertThat(event.count()).isEqualTo(count);
    assertThat(event.includesKernel()).isEqualTo(kernel);
    assertThat(event).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource({
    "INST_RETIRED:400000, unknown event",
    "wall:5, no interval",
    "lock:11s, no interval",
    "cpu:1ms, unknown event",
    "alloc:64x, unknown event",
    "alloc:1023, out of range",
    "alloc:9999999999m, out of range",
    "CPU_CLK_UNHALTED:, unknown event",
    "CPU_CLK_UNHALTED:400000:1, unknown event",
    "CPU_CLK_UNHALTED:99999999999999999999, unknown event",
    "CPU_CLK_UNHALTED:0, out of range",
    "CPU_CLK_UNHALTED:99999, out of range",
    "CPU_CLK_UNHALTED:10000000001, out of range",
    "CPU_CLK_UNHALTED:400000:0:1:0, leaves out user time"
  })
  void refuses(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EventSpec.parse(text))
        .withMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "wall, WALL, 0",
    "lock, LOCK, 0",
    "alloc, ALLOC, 524288",
    "alloc:64k, ALLOC, 65536",
    "alloc:2M, ALLOC, 2097152",
    "alloc:5000, ALLOC, 5000"
  })
  void readsTheOtherEvents(String text, Event event, long bytes) {
    EventSpec spec = EventSpec.parse(text);

    assertThat(spec.event()).isEqualTo(event);
    assertThat(spec.count()).isEqualTo(bytes);
    assertThat(spec.asksForCycles()).isFalse();
  }

  @Test
  void anIntervalOrAnEngineThatCannotServeTheEventIsRefused() {
    EventSpec.parse("lock").checkTakesInterval();
    Ladder.check("jfr", List.of(Event.ALLOC));

    assertThatIllegalArgumentException()
        .isThrownBy(EventSpec.parse("alloc")::checkTakesInterval)
        .withMessageContaining("alloc:64k");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ladder.check("jfr", List.of(Event.WALL)))
        .withMessageContaining("jfr cannot sample wall");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Ladder.check("ctimer", List.of(Event.LOCK)));
  }

  @Test
  void intervalBecomesACountThroughTheNominalFrequency() {
    SamplingRequest request = new SamplingRequest(EventSpec.CPU, 2_000_000, 0);

    assertThat(request.cycles(OptionalDouble.of(3.2e9))).isEqualTo(6_400_000);
    assertThat(request.cycles(OptionalDouble.empty())).isEqualTo(5_000_000);
  }

  @Test
  void countStandsAndBecomesAnIntervalThatAnEngineCanKeep() {
    SamplingRequest request =
        new SamplingRequest(EventSpec.parse("CPU_CLK_UNHALTED:400000"), 1_000_000, 0);

    assertThat(request.cycles(OptionalDouble.of(2e9))).isEqualTo(400_000);
    assertThat(request.timedAt(OptionalDouble.of(2e9)).intervalNanos()).isEqualTo(200_000);
    assertThat(request.timedAt(OptionalDouble.of(5e9)).intervalNanos()).isEqualTo(100_000);
  }
}
