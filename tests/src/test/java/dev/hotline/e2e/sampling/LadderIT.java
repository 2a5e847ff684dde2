package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Run.Fact;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which engine a real machine, user and JDK get. */
class LadderIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void userWhoIsNotRootGetsTheBestEngineAtItsRate() throws Exception {
    Host.assumeAllows("cpu-clock");
    assumeTrue(Host.perfEventParanoid() <= 2, "perf_event_paranoid keeps perf events for root");
    box.dropRoot();

    box.hotline("run", "--", box.java(Jdks.target(), "Split", 1000)).succeeded();

    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    // A CPU may run below its nominal frequency.
    assertThat(report.total("Split.spend")).isGreaterThan(Host.allows("cycles") ? 300 : 800);
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).facts().has(Fact.USER_ONLY)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 21})
  void otherSupportedJdksGetTheBestEngine(int jdk) throws Exception {
    box.hotline("run", "--", box.java(Jdks.of(jdk), "Split", 1000)).succeeded();

    ParsedReport report = box.report().whole().splitsThreeToOne();
    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    assertThat(report.recording().required("javaVersion").asText()).startsWith("" + jdk);
  }

  @Test
  void oprofileEventCountsCyclesWhereThereIsAPmu() throws Exception {
    Host.assumeAllows("cycles");

    ParsedReport report = recordOprofileEvent();

    assertThat(report.engine()).isEqualTo("cycles");
    assertThat(report.recording().required("event").asText()).isEqualTo("CPU_CLK_UNHALTED");
    assertThat(report.warnings()).noneMatch(warning -> warning.contains("not counted"));
  }

  @Test
  void oprofileEventGoesDownTheLadderAndSaysSoWhereThereIsNoPmu() throws Exception {
    assumeFalse(Host.allows("cycles"), "this machine has a PMU");

    ParsedReport report = recordOprofileEvent();

    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    assertThat(report.warnings())
        .anyMatch(
            warning -> warning.startsWith("CPU_CLK_UNHALTED:400000 was not counted (cycles: "));
    assertThat(report.recording().required("intervalNanos").asLong()).isLessThan(1_000_000);
  }

  private ParsedReport recordOprofileEvent() throws Exception {
    List<String> program = box.java(Jdks.target(), "Split", 300);
    box.hotline("run", "--event", "CPU_CLK_UNHALTED:400000", "--", program).succeeded();
    ParsedReport report = box.report().whole();
    assertThat(report.total("Split.spend")).isPositive();
    return report;
  }

  @Test
  void forcedCyclesFailWithTheReasonWhereThereIsNoPmu() throws Exception {
    assumeFalse(Host.allows("cycles"), "this machine has a PMU");

    Result run = box.hotline("run", "--engine", "cycles", "--", box.java(Jdks.target(), "Echo", 0));

    assertThat(run.refusal(1)).contains("cannot use engine cycles: ", "leave the engine out");
    assertThat(box.file("")).isEmptyDirectory();
  }

  @Test
  void trimmedRuntimeSaysWhatJfrLacksAndStillHasTheTimer() throws Exception {
    List<String> trimmed = box.java(Jdks.target(), "--limit-modules", "java.instrument");

    Result jfr = box.exec(trimmed, Sandbox.agent("engine=jfr"), "Echo", 0);
    Result timer = box.exec(trimmed, Sandbox.agent("engine=timer"), "Echo", 0).succeeded();

    assertThat(jfr.refusal(1)).contains("lacks the jdk.jfr module");
    assertThat(timer.messages()).singleElement().asString().contains("from timer");
  }

  @Test
  void jfrIsPassedOverForARecordingInMemoryThatHasYetToStart() throws Exception {
    String theirs = "-agentpath:" + AsyncProfiler.unpack(box.file(""));
    String recording = "-XX:StartFlightRecording=disk=false";

    box.exec(box.java(Jdks.target(), theirs, recording, Sandbox.agent(""), "Split", 100))
        .succeeded();

    assertThat(box.report().engine()).isEqualTo("timer");
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).facts().text(Fact.PASSED_OVER))
        .contains("disk=false");
  }

  @Test
  void programWithItsOwnAsyncProfilerGetsJfr() throws Exception {
    String theirs = "-agentpath:" + AsyncProfiler.unpack(box.file(""));

    box.hotline("run", "--", box.java(Jdks.target(), theirs, "Split", 300)).succeeded();

    assertThat(box.report().whole().engine()).isEqualTo("jfr");
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).facts().text(Fact.PASSED_OVER))
        .contains("ctimer: the program has its own async-profiler");
  }
}
