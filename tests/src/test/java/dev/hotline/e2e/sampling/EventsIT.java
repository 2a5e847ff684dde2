package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Wall time, allocation and locks, on lines whose shares are known. */
class EventsIT {
  private static final long MEBIBYTES_EACH_ROUND = 32;

  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void needsAsyncProfiler() {
    Host.assumeAllows("ctimer");
  }

  @OnEachJdk
  @Smoke
  void smallAndLargeObjectsAreWeighedAlike(int jdk) throws Exception {
    record(jdk, "alloc", 60);

    assertBytes(box.report().whole(), 60);
  }

  /**
   * async-profiler's batches, if they were on, could give the long sleep's time to the short one.
   */
  @OnEachJdk
  void sleepIsOnItsLineAndIdleThreadsAreLeftOut(int jdk) throws Exception {
    List<Long> nanos = record(jdk, "wall", 40);

    ParsedReport report = box.report().whole();

    long longer = self(report, "long sleep");
    long both = longer + self(report, "short sleep");
    ParsedReport.assertShare(
        longer, both, (double) nanos.get(0) / (double) (nanos.get(0) + nanos.get(1)));
    assertThat(report.json().required("unit").asText()).isEqualTo("samples");
    // Some 25 idle threads would leave the sleeper 4%.
    assertThat(both).isGreaterThan(report.samples() / 3);
  }

  @OnEachJdk
  void waitsForMonitorsAndLocksAreOnTheirLines(int jdk) throws Exception {
    List<Long> nanos = record(jdk, "lock", 12);

    assertWaits(box.report().whole(), nanos);
  }

  @OnEachJdk
  void aWaitForALockHasThatCauseInWallTime(int jdk) throws Exception {
    box.exec(box.java(Jdks.of(jdk), Sandbox.agent("event=wall"), "Demands", "wall,lock", 12))
        .succeeded();

    ParsedReport report = box.report().whole();

    assertThat(causeOf(report, "long monitor")).isEqualTo("lock");
    assertThat(causeOf(report, "long lock")).isEqualTo("lock");
    assertThat(causeOf(report, "long sleep")).isEqualTo("sleep");
  }

  @OnEachJdk
  void oneRecordingHasEachEventWithItsOwnFacts(int jdk) throws Exception {
    String agent = Sandbox.agent("event=cpu+alloc,event=lock+wall");
    List<Long> nanos =
        waitsOf(box.exec(box.java(Jdks.of(jdk), agent, "Demands", "alloc,lock", 12)));

    assertBytes(box.report("--event", "alloc").whole(), 12);
    assertWaits(box.report("--event", "lock").whole(), nanos);
    ParsedReport wall = box.report("--event", "wall");
    assertThat(wall.recording().required("intervalNanos").asLong()).isEqualTo(50_000_000);
    assertThat(self(wall, "long monitor")).isPositive();
    ParsedReport cpu = box.report().whole();
    assertThat(cpu.json().required("event").asText()).isEqualTo("cpu");
    assertThat(cpu.recording().required("intervalNanos").asLong()).isEqualTo(1_000_000);
    assertThat(cpu.total("Demands.allocate")).isPositive();
  }

  /** The small heap has the same pages allocated over and over, whose cost is steady. */
  @Test
  void otherEventsDoNotShiftTheLinesOfCpuTime() throws Exception {
    ParsedReport alone = neighbours("cpu");
    ParsedReport beside = neighbours("cpu+alloc+lock+wall");

    double[] shares = new double[2];
    double variance = 0;
    for (int i = 0; i < shares.length; i++) {
      ParsedReport report = i == 0 ? alone : beside;
      long allocating = report.total("Neighbours.allocate");
      double both = (double) (allocating + report.total("Neighbours.compute"));
      shares[i] = (double) allocating / both;
      variance += shares[i] * (1 - shares[i]) / both;
    }
    assertThat(shares[1]).isCloseTo(shares[0], within(4 * Math.sqrt(variance)));
    assertThat(beside.total("Neighbours.await"))
        .as("the CPU time of a line that only waits")
        .isLessThan(beside.total("Neighbours.compute") / 20);
  }

  private ParsedReport neighbours(String events) throws Exception {
    box.exec(
            box.java(
                Jdks.target(), Sandbox.agent("event=" + events), "-Xmx32m", "Neighbours", 2000))
        .succeeded();
    return box.report().whole();
  }

  @Test
  void samplersWithAndWithoutBatchesShareARecording() throws Exception {
    String agent = Sandbox.agent("event=cpu+lock,engine=timer");
    List<Long> nanos =
        waitsOf(box.exec(box.java(Jdks.target(), agent, "Demands", "alloc,lock", 12)));

    assertWaits(box.report("--event", "lock").whole(), nanos);
    ParsedReport cpu = box.report().whole();
    assertThat(cpu.engine()).isEqualTo("timer");
    assertThat(cpu.total("Demands.allocate")).isPositive();
  }

  private String causeOf(ParsedReport report, String comment) throws IOException {
    return report.own(box.lineOf("Demands", comment)).path("cause").asText("");
  }

  @Test
  void eachEventIsReadFromAsyncProfilersOwnRecording() throws Exception {
    String agent =
        "-agentpath:"
            + AsyncProfiler.unpack(box.temporary())
            + "=start,event=itimer,wall=2ms,alloc,lock,file=all.jfr";
    List<Long> nanos =
        waitsOf(box.exec(box.java(Jdks.target(), agent, "Demands", "alloc,lock", 12)));

    assertBytes(box.report("--event", "alloc", "all.jfr"), 12);
    assertWaits(box.report("--event", "lock", "all.jfr"), nanos);
    ParsedReport wall = box.report("--event", "wall", "all.jfr");
    assertThat(wall.recording().required("intervalNanos").asLong()).isEqualTo(2_000_000);
    assertThat(wall.warnings()).anyMatch(warning -> warning.contains("nobatch"));
    assertThat(wall.total("Demands.contend"))
        .isPositive()
        .isEqualTo(
            RecordingFile.readAllEvents(box.file("all.jfr")).stream()
                .filter(event -> event.getEventType().getName().equals("profiler.WallClockSample"))
                .filter(
                    event ->
                        event.getStackTrace() != null
                            && event.getStackTrace().getFrames().stream()
                                .anyMatch(frame -> frame.getMethod().getName().equals("contend")))
                .mapToLong(event -> event.getLong("samples"))
                .sum());
  }

  @Test
  void topShowsTheContendedLinesOfARunningJvm() throws Exception {
    Running program =
        box.start(box.java(Jdks.target(), "Demands", "lock", 100_000)).awaitOutput("ready");

    Result top = box.hotline("top", program.pid(), "--event", "lock", "--duration", "1s");

    assertThat(top.succeeded().out())
        .contains("time spent waiting for locks")
        .containsPattern(" m?s .*Demands.java:" + box.lineOf("Demands", "long monitor") + " ");
  }

  /** Returns the nanoseconds that the program measured itself. */
  private List<Long> record(int jdk, String event, int rounds) throws Exception {
    return waitsOf(
        box.exec(
            box.java(Jdks.of(jdk), Sandbox.agent("event=" + event), "Demands", event, rounds)));
  }

  private static List<Long> waitsOf(Result run) {
    List<String> lines = run.succeeded().out().lines().toList();
    return Stream.of(lines.get(lines.size() - 1).split(" ", -1)).map(Long::valueOf).toList();
  }

  private void assertBytes(ParsedReport report, int rounds) throws IOException {
    long period = 512 << 10;
    long small = self(report, "small objects") / period;
    long both = small + self(report, "large objects") / period;
    long expected = ((rounds * MEBIBYTES_EACH_ROUND) << 20) / period;
    assertThat(report.json().required("unit").asText()).isEqualTo("bytes");
    ParsedReport.assertShare(small, both, 0.75);
    assertThat((double) both)
        .isCloseTo((double) expected, within(4 * Math.sqrt((double) expected)));
  }

  /** Waits are measured, not sampled. The program's clock also has the way into and out of them. */
  private void assertWaits(ParsedReport report, List<Long> nanos) throws IOException {
    List<String> lines = List.of("long monitor", "short monitor", "long lock", "short lock");
    assertThat(report.json().required("unit").asText()).isEqualTo("nanoseconds");
    for (int i = 0; i < lines.size(); i++) {
      assertThat((double) self(report, lines.get(i)) / (double) nanos.get(i))
          .as(lines.get(i))
          .isBetween(0.8, 1.05);
    }
    assertThat(self(report, "no contention")).isZero();
  }

  private long self(ParsedReport report, String comment) throws IOException {
    int line = box.lineOf("Demands", comment);
    return report.rows("lines").stream()
        .filter(row -> row.required("file").asText().equals("Demands.java"))
        .filter(row -> row.required("line").asInt() == line)
        .mapToLong(row -> row.required("self").asLong())
        .sum();
  }
}
