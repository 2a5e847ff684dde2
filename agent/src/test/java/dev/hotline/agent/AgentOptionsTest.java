package dev.hotline.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
  @Test
  void noOptionsGiveTheDefaults() {
    AgentOptions options = AgentOptions.parse("");

    assertThat(options.output(7)).isEqualTo(Path.of("profile.hotline"));
    assertThat(options.engine()).isNull();
    assertThat(options.delayNanos()).isZero();
    assertThat(options.has(RecordOption.NO_CODE)).isFalse();
  }

  @Test
  void readsEachOption() {
    AgentOptions options = AgentOptions.parse("engine=timer,delay=1.5s,no-code,output=a=b,,c");

    assertThat(options.output(7)).isEqualTo(Path.of("a=b,c"));
    assertThat(options.engine()).isEqualTo("timer");
    assertThat(options.delayNanos()).isEqualTo(1_500_000_000);
    assertThat(options.has(RecordOption.NO_CODE)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "%p.hotline, 7.hotline",
    "%%p, %p",
    "%%%p, %7",
    "100%, 100%",
    "%u0041%%u0041, A%u0041"
  })
  void expandsTheProcessId(String given, String name) {
    assertThat(AgentOptions.parse("output=" + given).output(7)).isEqualTo(Path.of(name));
  }

  @Property(seed = "1", tries = 300)
  void anyPathSurvivesTheWayFromRunToTheAgent(
      @ForAll @Chars({',', '%', 'p', '=', ' ', '"'}) @StringLength(min = 1, max = 8) String name) {
    // Windows has no name with a quote, or with a space at its end.
    Path profile =
        Path.of(OS.WINDOWS.isCurrentOs() ? name.replace('"', '\u00e9') + "x" : name)
            .toAbsolutePath();

    AgentOptions passed =
        AgentOptions.parse(AgentOptions.parse("engine=jfr").appendingTo(profile).toString());

    assertThat(passed.output(7)).isEqualTo(profile);
    assertThat(passed.engine()).isEqualTo("jfr");
    assertThat(passed.has(RecordOption.APPEND)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          colour=red                             | unknown agent option 'colour'; use output,
          output                                 | write output=FILE
          output=                                | write output=FILE
          no-code=true                           | takes no value
          engine=async-profiler                  | cannot sample cpu
          engine=perf                            | use one of cycles, cpu-clock, ctimer, jfr, timer
          interval=10                            | give a number and a unit
          interval=99us                          | use 100us to 10s
          interval=11s                           | use 100us to 10s
          delay=-1s                              | is not a time
          event=cache-misses                     | unknown event
          event=CPU_CLK_UNHALTED:400000,interval=1ms | give only one
          """)
  void refusesWithTheRemedy(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> AgentOptions.parse(text))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "event=lock+cpu | cpu 1, lock 1",
        "event=lock,event=alloc:64k,event=lock | alloc:64k 1, lock 1",
        "event=alloc,,wall | wall 5, alloc 1",
        "event=all | cpu 1, wall 50, alloc 1, lock 1, live 1",
        "event=wall:30ms+all,interval=2ms | cpu 2, wall:30ms 30, alloc 1, lock 1, live 1",
        "event=wall+lock,interval=9ms | wall 9, lock 1",
        "event=alloc+lock,interval=9ms | alloc 1, lock 9"
      })
  void eventsAddUpAndTheIntervalIsOfTheFirstThatTakesOne(String options, String millis) {
    assertThat(AgentOptions.parse(AgentOptions.parse(options).toString()).requests())
        .map(it -> it.event() + " " + it.intervalNanos() / 1_000_000)
        .containsExactly(
            millis.replace("cpu 1", OS.MAC.isCurrentOs() ? "cpu 10" : "cpu 1").split(", "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "event=cpu,alloc | as in event=cpu+alloc",
        "event=alloc+alloc:64k | the same event",
        "event=cpu+ | unknown event ''",
        "event=alloc+live,interval=1ms | takes no interval",
        "event=wall+alloc,engine=timer | cannot sample wall or alloc"
      })
  void refusesEventsThatDoNotGoTogether(String options, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> AgentOptions.parse(options))
        .withMessageContaining(message);
  }
}
