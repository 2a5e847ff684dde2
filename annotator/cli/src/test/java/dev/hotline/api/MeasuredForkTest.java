package dev.hotline.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MeasuredForkTest extends InWorkspace {
  private static final long START = 1_700_000_000_000L;
  private static final String WORKER = "a.B.sort-jmh-worker-1";
  private static final String TASK = "org.openjdk.jmh.runner.BenchmarkHandler$BenchmarkTask.call:1";
  private static final String STUB = "a.jmh_generated.B_sort_jmhTest.sort_avgt_jmhStub:7";

  private final Recorded fork = new Recorded().fact(Fact.START_MILLIS, START);

  /** The benchmark's thread, and beside it a pool's, whose line tells the time. */
  private void at(int millis, int samples, String... frames) {
    fork.atMillis(millis).on(WORKER).add(samples, frames);
    fork.on("pool").add(10, "a.Pool.work:" + millis);
  }

  /** One iteration from 500 ms to 1 s, of which the clock ran for some. */
  private Path keep(int timedMillis) throws IOException {
    new MeasuredFork("a.B.sort:avgt")
        .iteration(
            Instant.ofEpochMilli(START + 500),
            Instant.ofEpochMilli(START + 999),
            1000,
            Duration.ofMillis(timedMillis))
        .keep(fork.writeTo(elsewhere.path("fork")), project.path("profile.hotline"));
    return project.path("profile.hotline");
  }

  private Path keepWithFixtures() throws IOException {
    at(300, 100, TASK, STUB, "a.B.sort:1");
    at(500, 100, TASK, "a.B.prepare:2");
    at(600, 90, TASK, STUB, "a.B.sort:3");
    fork.on(WORKER).add(10, TASK, STUB, "a.B.shuffle:4");
    fork.on("main").add(5, "org.openjdk.jmh.runner.ForkedMain.main:1");
    at(700, 60, TASK, STUB, "a.B.sort:5");
    fork.on(WORKER).add(10, TASK, STUB, "org.openjdk.jmh.infra.Blackhole.consume:9");
    at(800, 100, TASK, "a.B.check:6");
    at(900, 0, TASK);
    at(1000, 0, TASK);
    return keep(200);
  }

  @Test
  void onlyWhatWasTimedIsKept() throws IOException {
    Path profile = keepWithFixtures();

    assertThat(jsonReport().selves())
        .isEqualTo(
            Map.of(
                "a/B.java:3", 90L,
                "a/B.java:5", 60L,
                "org/openjdk/jmh/infra/Blackhole.java:9", 10L,
                "a/Pool.java:600", 10L,
                "a/Pool.java:700", 10L));
    try (Analysis all = Analysis.open(profile);
        Analysis late = Analysis.open(new Query().from(Duration.ofMillis(200)), List.of(profile))) {
      assertThat(all.benchmark()).hasValue("a.B.sort:avgt");
      assertThat(all.operations()).hasValue(1000);
      assertThat(late.operations()).hasValue(500);
      assertThat(late.weight()).isEqualTo(80);
    }
  }

  @Test
  void aBenchmarkThatOnlyWaitsKeepsTheThreadsThatWorkForIt() throws IOException {
    at(500, 100, TASK, "a.B.prepare:2");
    for (int millis = 600; millis < 1000; millis += 100) {
      at(millis, 0, TASK);
    }
    keep(400);

    assertThat(jsonReport().selves().keySet())
        .containsExactlyInAnyOrder(
            "a/Pool.java:600", "a/Pool.java:700", "a/Pool.java:800", "a/Pool.java:900");
  }

  @Test
  void aForkWithNoEndIsRefused() {
    fork.killed();

    assertThatThrownBy(() -> keep(400)).hasMessageContaining("not recorded to its end");
    assertThat(project.path("profile.hotline")).doesNotExist();
  }

  private String table(Path profile, double nanos, int timedMillis) throws IOException {
    StringWriter out = new StringWriter();
    List<String> own = List.of("a.B", "a.Pool");
    try (Analysis all = Analysis.open(new Query().own(own), List.of(profile));
        Analysis timed =
            Analysis.open(new Query().own(own).threads(List.of(WORKER)), List.of(profile))) {
      new Score(nanos, Duration.ofMillis(timedMillis)).write(timed, all, 10, out);
    }
    return out.toString().replaceAll(" +", " ");
  }

  @Test
  void theLinesAndTheTimeOffTheCpuAddUpToTheScore() throws IOException {
    assertThat(table(keepWithFixtures(), 2000, 200))
        .containsSubsequence(
            " 900 45.0% B.java:3",
            " 600 30.0% B.java:5",
            " 100 5.0% (JMH's loop",
            " 400 20.0% (off the CPU",
            " 2000 100.0% in all",
            "On other threads",
            " 100 5.0% Pool.java:");
  }

  @Test
  void theHarnessGivesWayWhereMoreWasSampledThanTimed() throws IOException {
    assertThat(table(keepWithFixtures(), 1550, 155))
        .containsSubsequence(" 900 58.1% B.java:3", " 600 38.7% B.java:5", " 50 3.2% (JMH's loop")
        .doesNotContain("off the CPU");
  }
}
