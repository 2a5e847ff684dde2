package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.api.Analysis;
import dev.hotline.api.Query;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings that are not by today's JDK alone. */
class OtherWritersTest extends InWorkspace {
  private static final String SAMPLE = "jdk.ExecutionSample";

  private Outcome report(byte[]... chunks) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    Stream.of(chunks).forEach(file::writeBytes);
    project.write("a.jfr", file.toByteArray());
    return jsonReport("a.jfr");
  }

  @ParameterizedTest
  @CsvSource({
    SAMPLE + ", 2, jfr",
    "com.oracle.jdk.ExecutionSample, 1, jfr",
    "datadog.ExecutionSample, 2, datadog"
  })
  void samplesAreReadByTheNamesOfTheirFields(String type, int version, String engine)
      throws IOException {
    Outcome report =
        report(
            new WrittenJfr(0)
                .add(type, 7, "a.B.f:3", "a.B.main:9")
                .add(type, 2, "a.B.main:8")
                .bytes(version, 0));

    assertThat(report.selves()).isEqualTo(Map.of("a/B.java:3", 7L, "a/B.java:8", 2L));
    assertThat(report.totals()).containsEntry("a/B.java:9", 7L);
    assertThat(report.json().get("engine").asText()).isEqualTo(engine);
    assertThat(jsonReport("a.jfr", "--thread", "worker").json().get("samples").asInt())
        .isEqualTo(9);
  }

  @Test
  void aWokenThreadThatLacksACoreStillWaitsOrIsStillIdle() throws IOException {
    String wall = "profiler.WallClockSample";
    String park = "jdk.internal.misc.Unsafe.park:0";
    String parker = "java.util.concurrent.locks.LockSupport.park:1";

    Outcome report =
        report(
            new WrittenJfr(0)
                .byAsyncProfiler()
                .add(wall, 30, park, parker, "a.B.f:3")
                .add(wall, 10, "a.B.f:4")
                .add(wall, 50, park, parker, "java.util.concurrent.ThreadPoolExecutor.getTask:1")
                .bytes());

    assertThat(report.selves()).isEqualTo(Map.of("a/B.java:3", 30L, "a/B.java:4", 10L));
  }

  @Test
  void aFormatThatCannotBeReadIsNamed() throws IOException {
    report(new WrittenJfr(0).add(SAMPLE, 1, "a.B.f:3").bytes(0, 9))
        .assertFailed(1, "format 0.9, from Oracle's JDK 7 or 8");
    report(new WrittenJfr(0).add(SAMPLE, 1, "a.B.f:3").bytes(3, 0))
        .assertFailed(1, "format 3.0", "upgrade");
  }

  @Test
  void framesWithNoLineKeepTheirMethodsBesideThoseWithOne() throws IOException {
    Outcome report =
        report(
            new WrittenJfr(0)
                .add(SAMPLE, 5, "java.util.List.of:0", "a.B.main:9")
                .add(SAMPLE, 3, "a.B.f:-1", "a.B.main:9")
                .add(SAMPLE, 1, "java.util.Map.of:2", "a.B.main:9")
                .bytes());

    assertThat(report.selves())
        .isEqualTo(
            Map.of("java/util/List.java:0", 5L, "a/B.java:0", 3L, "java/util/Map.java:2", 1L));
  }

  @Test
  void aTimeThatTwoWritersSampledCountsOnce() throws IOException {
    Outcome report =
        report(
            new WrittenJfr(0).add(SAMPLE, 1, "a.B.before:1").bytes(),
            new WrittenJfr(60).add(SAMPLE, 20, "a.B.both:2").bytes(),
            new WrittenJfr(60).byAsyncProfiler().add(SAMPLE, 300, "a.B.both:3").bytes());

    assertThat(report.selves()).isEqualTo(Map.of("a/B.java:1", 1L, "a/B.java:3", 300L));
    assertThat(report.json().get("recordings")).hasSize(2);
  }

  @Test
  void theJdksSamplesGiveWayOnlyForTheTimeThatTheOtherWriterHas() throws IOException {
    for (int start : new int[] {10, 290}) {
      Outcome report =
          report(
              new WrittenJfr(start, 30).byAsyncProfiler().add(SAMPLE, 300, "a.B.both:3").bytes(),
              new WrittenJfr(0, 600)
                  .add(SAMPLE, 1, "a.B.before:1")
                  .at(start + 5)
                  .add(SAMPLE, 20, "a.B.both:2")
                  .at(500)
                  .add(SAMPLE, 4, "a.B.after:4")
                  .bytes());

      assertThat(report.selves())
          .isEqualTo(Map.of("a/B.java:1", 1L, "a/B.java:3", 300L, "a/B.java:4", 4L));
    }
  }

  @Test
  void aDamagedChunkDoesNotPartARecordingInTwo() throws IOException {
    byte[] damaged = new WrittenJfr(60).add(SAMPLE, 20, "a.B.f:2").bytes();
    Arrays.fill(damaged, 68, damaged.length, (byte) -1);

    Outcome report =
        report(
            new WrittenJfr(0).add(SAMPLE, 1, "a.B.f:1").bytes(),
            damaged,
            new WrittenJfr(120).add(SAMPLE, 4, "a.B.f:1").bytes());

    assertThat(report.selves()).isEqualTo(Map.of("a/B.java:1", 5L));
    assertThat(report.json().get("recordings")).hasSize(1);
    assertThat(report.err()).contains("damaged");
  }

  @Test
  void cancellingWithinAChunkIsNoDamage() throws IOException {
    Path file =
        project.write("a.jfr", new WrittenJfr(0).at(30).add(SAMPLE, 40_000, "a.B.f:1").bytes());
    boolean[] thrown = {false};
    Query query =
        new Query()
            .progress(
                (work, done, total) -> {
                  if (done > 0 && done < total && !thrown[0]) {
                    thrown[0] = true;
                    throw new CancellationException();
                  }
                });

    assertThatThrownBy(() -> Analysis.open(query, List.of(file)))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void theJdksSamplesCountWhereTheOtherWriterHasNone() throws IOException {
    Outcome report =
        report(
            new WrittenJfr(0).byAsyncProfiler().bytes(),
            new WrittenJfr(0).add(SAMPLE, 20, "a.B.f:2").bytes());

    assertThat(report.selves()).isEqualTo(Map.of("a/B.java:2", 20L));
    assertThat(report.json().get("recordings")).hasSize(1);
  }
}
