package dev.hotline.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EnginesIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  static Stream<Arguments> enginesAndJdks() {
    return Stream.of("cycles", "cpu-clock", "ctimer", "jfr", "timer")
        .flatMap(engine -> Stream.of(Arguments.of(engine, 17), Arguments.of(engine, 25)));
  }

  @ParameterizedTest
  @MethodSource("enginesAndJdks")
  void splitsThreeToOneAndLeavesNothingBehind(String engine, int jdk) throws Exception {
    Host.assumeAllows(engine);

    Result run =
        box.hotline("run", "--engine", engine, "--", box.java(Jdk.of(jdk), "Split", 2000))
            .succeeded();

    Report report = box.report().whole();
    long three = report.self("Split.three");
    Report.assertShare(three, three + report.self("Split.one"), 0.75);
    assertThat(report.engine()).isEqualTo(engine);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(engine).doesNotContain("WARNING");
    assertThat(box.temporary()).isEmptyDirectory();
    assertThat(box.file("").toFile().list()).containsExactly("profile.hotline");
  }

  @Test
  void forcedCyclesFailWithTheReasonWhereThereIsNoPmu() throws Exception {
    assumeFalse(Host.allows("cycles"), "this machine has a PMU");

    Result run = box.hotline("run", "--engine", "cycles", "--", box.java(Jdk.CURRENT, "Echo", 0));

    assertThat(run.refusal(1)).contains("cannot use engine cycles: ", "leave the engine out");
    assertThat(box.file("")).isEmptyDirectory();
  }
}
