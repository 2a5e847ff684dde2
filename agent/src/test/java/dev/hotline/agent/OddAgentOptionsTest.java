package dev.hotline.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class OddAgentOptionsTest {
  private static final List<String> PIECES =
      List.of(
          ",",
          ",,",
          "=",
          ":",
          ".",
          " ",
          "*",
          "[",
          "]",
          "z-a",
          "\\",
          "%",
          "%p",
          "%u0000",
          "%ud800",
          "0",
          "1",
          "-1",
          "999999999999",
          "99999999999999999999",
          "ms",
          "h",
          "k",
          "alloc",
          "wall",
          "CPU_CLK_UNHALTED",
          "timer",
          "hot",
          "?".repeat(9000));

  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> names =
        Arbitraries.of(
            Stream.of(RecordOption.values()).map(RecordOption::spelling).toArray(String[]::new));
    return Combinators.combine(names, Arbitraries.of(PIECES).list().ofMaxSize(3))
        .as((name, pieces) -> name + "=" + String.join("", pieces))
        .list()
        .ofMaxSize(2)
        .map(options -> String.join(",", options));
  }

  @Property(seed = "1", tries = 2000)
  void anyTextIsRefusedWithARemedyOrCanBeUsed(@ForAll("texts") String text) {
    AgentOptions options;
    try {
      options = AgentOptions.parse(text);
    } catch (IllegalArgumentException e) {
      assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class).hasMessageContaining("; ");
      return;
    }
    options.countPatterns().forEach(glob -> glob.matches("a".repeat(9000)));
    assertThat(options.pins(7)).isNotNull();
    assertThat(AgentOptions.parse(options.toString()).output(7)).isEqualTo(options.output(7));
  }
}
