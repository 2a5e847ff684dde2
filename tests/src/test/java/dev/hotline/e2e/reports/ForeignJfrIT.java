package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Recordings that Hotline had no part in, checked against the JDK's own reader. */
class ForeignJfrIT {
  private static final String SAMPLE = "jdk.ExecutionSample";

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void jdkRecordingCountsExecutionSamplesAndNotThreadsInNativeCode(int jdk) throws Exception {
    assumeTrue(jdk >= 17, "JDK 11 takes an event's settings only from a file");
    Path file = recordWithJdk(jdk, "jdk.jfr", "Waiters", 1000);

    ParsedReport report = box.report(file);

    assertThat(count(file, "jdk.NativeMethodSample")).isPositive();
    assertThat(report.samples()).isEqualTo(count(file, SAMPLE));
    assertThat(report.engine()).isEqualTo("jfr");
    assertThat(report.recording().required("intervalNanos").asLong()).isEqualTo(2_000_000);
    assertThat(report.recording().required("mainClass").asText()).isEqualTo("Waiters");
    assertSplit(report);
  }

  @Test
  void aLaunchedSourceFileIsKnown() throws Exception {
    Path source = box.programs().resolve("Split.java");
    box.exec(Jdk.CURRENT.java(), "-XX:StartFlightRecording=filename=run.jfr", source, 300)
        .succeeded();

    assertThat(box.hotline("report", "run.jfr").succeeded().out())
        .contains("for (long left = steps;");
  }

  @Test
  void recordingsSumAlikeWhenJoinedListedOrInADirectory() throws Exception {
    Files.createDirectory(box.file("all"));
    Path first = recordWithJdk(17, "all/first.jfr", "Split", 300);
    Path second = recordWithJdk(25, "all/second.jfr", "Ending", "return");
    Path joined = Files.copy(first, box.file("joined.jfr"));
    Files.write(joined, Files.readAllBytes(second), StandardOpenOption.APPEND);

    ParsedReport listed = box.report(first, second);

    assertThat(listed.samples()).isEqualTo(count(first, SAMPLE) + count(second, SAMPLE));
    assertThat(listed.total("Split.main")).isPositive();
    assertThat(listed.total("Ending.main")).isPositive();
    assertThat(box.report(joined)).isEqualTo(listed);
    assertThat(box.report("all")).isEqualTo(listed);

    byte[] bytes = Files.readAllBytes(joined);
    ParsedReport cut = box.report(Files.write(joined, Arrays.copyOf(bytes, bytes.length - 100)));
    assertThat(cut.samples()).isEqualTo(count(first, SAMPLE));
    assertThat(cut.warnings()).anyMatch(warning -> warning.contains("cut short"));
  }

  @Test
  void aProgramUnderTheAgentCanStillRecordItsCpuTime() throws Exception {
    String cpuTime = "jdk.CPUTimeSample";
    List<String> flags =
        List.of(
            Sandbox.agent(""),
            "-XX:StartFlightRecording:" + cpuTime + "#enabled=true,filename=own.jfr");

    Result run = box.exec(box.java(Jdks.of(25), flags, "Split", 300)).succeeded();

    assertThat(run.out()).doesNotContain("SIGPROF");
    assertThat(count(box.file("own.jfr"), cpuTime)).isPositive();
    assertThat(box.report().whole().self("Split.three")).isPositive();
  }

  @Test
  void cpuTimeSamplesPrevailAndTheirLossesAreCounted() throws Exception {
    String cpuTime = "jdk.CPUTimeSample";
    String flag =
        "-XX:StartFlightRecording:"
            + cpuTime
            + "#enabled=true,"
            + cpuTime
            + "#throttle=1ms,filename=cpu.jfr";
    box.exec(box.java(Jdks.of(25), flag, "Split", 2000)).succeeded();
    Path file = box.file("cpu.jfr");

    ParsedReport report = box.report(file);

    assertThat(count(file, SAMPLE)).isPositive();
    assertThat(report.samples()).isEqualTo(count(file, cpuTime));
    assertThat(report.json().required("lost").asLong())
        .isEqualTo(
            events(file, cpuTime + "sLost").mapToLong(lost -> lost.getInt("lostSamples")).sum());
    assertSplit(report);
  }

  @Test
  @Smoke
  void asyncProfilerRecording() throws Exception {
    String options = "=start,event=ctimer,interval=4ms,loglevel=none,file=async.jfr";
    String flag = "-agentpath:" + AsyncProfiler.unpack(box.file("")) + options;
    box.exec(box.java(Jdks.target(), flag, "Split", 1500)).succeeded();

    ParsedReport report = box.report("async.jfr");

    assertThat(report.samples()).isEqualTo(count(box.file("async.jfr"), SAMPLE));
    assertThat(report.engine()).isEqualTo("ctimer");
    assertThat(report.recording().required("intervalNanos").asLong()).isEqualTo(4_000_000);
    assertSplit(report);
  }

  private Path recordWithJdk(int jdk, String name, Object... program) throws Exception {
    List<String> flags =
        List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints",
            "-XX:StartFlightRecording:" + SAMPLE + "#period=2ms,filename=" + name);
    box.exec(box.java(Jdks.of(jdk), flags, program)).succeeded();
    return box.file(name);
  }

  private static long count(Path file, String event) throws IOException {
    return events(file, event).count();
  }

  private static Stream<RecordedEvent> events(Path file, String type) throws IOException {
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals(type));
  }

  private static void assertSplit(ParsedReport report) {
    report.splitsThreeToOne();
    assertThat(report.rows("lines").get(0).required("file").asText()).isEqualTo("Split.java");
  }
}
