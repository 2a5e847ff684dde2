package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EnginesIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  static Stream<Arguments> enginesAndJdks() {
    return Stream.of("cycles", "cpu-clock", "ctimer", "jfr", "timer")
        .flatMap(engine -> Jdks.each().mapToObj(jdk -> Arguments.of(engine, jdk)));
  }

  @ParameterizedTest
  @MethodSource("enginesAndJdks")
  void splitsThreeToOneAndLeavesNothingBehind(String engine, int jdk) throws Exception {
    Host.assumeAllows(engine);

    Result run =
        box.hotline("run", "--engine", engine, "--", box.java(Jdks.of(jdk), "Split", 2000))
            .succeeded();

    ParsedReport report = box.report().whole().splitsThreeToOne();
    assertThat(report.engine()).isEqualTo(engine);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(engine).doesNotContain("WARNING");
    assertThat(box.temporary()).isEmptyDirectory();
    assertThat(box.file("").toFile().list()).containsExactly("profile.hotline");
  }

  @OnEachJdk
  @Smoke
  void cpuClockDeliversMostOfTheRateAsked(int jdk) throws Exception {
    Host.assumeAllows("cpu-clock");
    List<String> program = box.java(Jdks.of(jdk), "Split", 500);

    box.hotline("run", "--engine=cpu-clock", "--interval=500us", "--", program).succeeded();

    assertThat(box.report().total("Split.spend")).isBetween(800L, 1500L);
  }

  @OnEachJdk
  void timerIgnoresThreadsThatWait(int jdk) throws Exception {
    box.hotline("run", "--engine=timer", "--", box.java(Jdks.of(jdk), "Waiters", 1000)).succeeded();

    ParsedReport report = box.report().whole();
    long working = report.total("Waiters.main");
    assertThat(working).isGreaterThan(100);
    // Entering a wait takes a little CPU time. A thread that was counted would match the worker.
    assertThat(Stream.of("Waiters.sleep", "Waiters.block", "Waiters.listen").map(report::total))
        .allMatch(waiting -> waiting < working / 10);
    assertThat(report.warnings()).anyMatch(warning -> warning.contains("safepoints"));
  }
}
