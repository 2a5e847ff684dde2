package dev.hotline.annotator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recording of the fixture has a millisecond of CPU time for each sample. */
class CoverageTest extends InWorkspace {
  @Test
  void timeWithoutSamplesShowsAndIsAWarning() throws IOException {
    new Recorded().fact(Fact.SAMPLE_NANOS, 600_000).add(2000, "A.f:1").writeTo(project.path("p"));

    assertThat(jsonReport("p").out()).containsPattern("\"coverage\" ?: ?0.6,");
    assertThat(hotline("report", "p").out()).contains("60% of the CPU time");
    assertThat(hotline("report", "p").err()).contains("40.0% of the CPU time has no samples");
  }

  @ParameterizedTest
  @CsvSource({"ctimer, cpu", "jfr, jdk.ExecutionSample"})
  void engineWhoseSamplesTakeTheirTimeFromTheTotalHasNone(String engine, String event)
      throws IOException {
    Recorded run = new Recorded().fact(Fact.ENGINE, engine).fact(Fact.EVENT, event);
    run.add(2000, "A.f:1").writeTo(project.path("p"));

    assertThat(jsonReport("p").out()).containsPattern("\"coverage\" ?: ?null,");
  }

  @ParameterizedTest
  @CsvSource({"5000, 1000000, 0.4", "500, 250000, 1"})
  void aPolledSampleIsWorthItsIntervalAtMost(int cpuMillis, long each, double coverage)
      throws IOException {
    Recorded run = new Recorded().fact(Fact.ENGINE, "poll").cpuMillis(cpuMillis);
    run.add(2000, "A.f:1").writeTo(project.path("p"));

    assertThat(jsonReport("p").out())
        .containsPattern("\"sampleNanos\" ?: ?" + each + "\\b")
        .containsPattern("\"coverage\" ?: ?" + (coverage == 1 ? "1(\\.0)?" : coverage) + ",");
  }

  @Test
  void timeWithoutALineHasARowOfItsOwn() throws IOException {
    Recorded run = new Recorded().add(500, "A.f:1").add(300, Marks.KERNEL).add(200, Marks.IN_STEP);
    run.writeTo(project.path("p"));

    assertThat(hotline("report", "p").out())
        .containsPattern("30.0% +Kernel")
        .containsPattern("20.0% +In step with the tick");
    assertThat(hotline("report", "p").err()).contains("20.0% of the time is in step");
  }

  @ParameterizedTest
  @CsvSource({"--thread, *, 100", "--thread, worker, 25", "--from, 1s, 25", "--to, 1s, 75"})
  void lostSamplesFollowTheSelection(String option, String value, int lost) throws IOException {
    Recorded run = new Recorded().lost(100).add(1500, "A.f:1");
    run.atMillis(1000).on("worker").add(500, "A.g:2").writeTo(project.path("p"));

    assertThat(hotline("report", option, value, "p").out()).contains(", " + lost + " lost");
  }
}
