package dev.hotline.annotator.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Block;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Counts;
import dev.hotline.format.Event;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CountsTest extends InWorkspace {
  private static final Method SUM = new Method("Loop", "sum", "(I)I");

  private Path source;

  @BeforeEach
  void record() throws IOException {
    source =
        project.write(
            "Loop.java",
            """
            class Loop {
              int sum(int n) {
                int sum = 0;
                for (int i = 0; i < n; i++) {
                  sum += i;
                }
                if (sum < 0) {
                  sum = 0;
                }
                return sum;
              }
            }
            """);
    write("clean.hotline", 7, "");
    write(
        "counts.hotline",
        7,
        "Loop",
        counts(1, Map.of(3, 1L, 4, 11L, 5, 10L, 7, 1L, 8, 0L, 10, 1L), Map.of("Late", "not yet")),
        counts(
            4,
            Map.of(3, 4L, 4, 5_000_000_004L, 5, 5_000_000_000L, 7, 4L, 8, 0L, 10, 4L),
            Map.of("Late", "", "Big.f", "not counted, since it is big; split it")));
  }

  private static Counts counts(
      long invocations, Map<Integer, Long> lines, Map<String, String> skipped) {
    return new Counts(List.of(new MethodCounts(0, SUM, 0, invocations, lines)), skipped);
  }

  /** A thousand samples of a millisecond each, on the loop's body. */
  private void write(String name, long classHash, String counted, Block... more)
      throws IOException {
    Path file = source.resolveSibling(name);
    ProfileFile.create(file);
    WindowBuilder window = new WindowBuilder(0);
    Frame[] stack = {new Frame(SUM, 9, 5, FrameKind.C2)};
    for (int i = 0; i < 1000; i++) {
      window.accept(0, Event.CPU, "main", stack, 1, Sum.NONE);
    }
    try (ProfileWriter out = new ProfileWriter(file, 1)) {
      out.write(
          new Run()
              .with(Fact.ENGINE, "cpu-clock")
              .with(Fact.INTERVAL_NANOS, 1_000_000)
              .with(Fact.COUNTED, counted));
      out.write(new ClassInfo("Loop", "Loop.java", "", "", classHash, Set.of()));
      out.write(window.build());
      for (Block block : more) {
        out.write(block);
      }
      out.write(new Status(1_000_000_000, 1_000_000_000, 0, 0, true));
    }
  }

  @Test
  void listingAndReportHaveTheLatestCounts() throws IOException {
    Golden.check("annotate-counted.txt", hotline("annotate", "counts.hotline").out(), project);
    Golden.check(
        "report-counts-from.txt",
        hotline("report", "--counts-from", "counts.hotline", "clean.hotline").out(),
        project);
    Golden.check(
        "annotate-counts-from.txt",
        hotline("annotate", "--counts-from", "counts.hotline", "clean.hotline").out(),
        project);
  }

  @Test
  void jsonHasEveryCountedLineAndTheTimeOfOneExecution() throws IOException {
    Outcome report = jsonReport("--counts-from", "counts.hotline", "clean.hotline");
    assertThat(report.json().get("lines").findValuesAsText("executions"))
        .containsExactly("5000000000", "5000000004", "4", "4", "4", "0");
    assertThat(report.json().at("/lines/0/nanosPerExecution").asDouble()).isEqualTo(0.2);
    assertThat(report.json().at("/counted/0/invocations").asLong()).isEqualTo(4);
    assertThat(report.json().get("uncounted").findValuesAsText("name")).containsExactly("Big.f");
    assertThat(report.err()).doesNotContain("counting slows");
  }

  @Test
  void aCountedRunSaysThatItsTimesAreDistortedAndGivesNoTimeForEach() throws IOException {
    Outcome report = jsonReport("counts.hotline");
    assertThat(report.err()).contains("counting slows", "--counts-from");
    assertThat(report.out()).contains("executions").doesNotContain("nanosPerExecution");
    assertThat(jsonReport("clean.hotline").out()).doesNotContain("executions");
  }

  @Test
  void countsOfSeveralRecordingsAreAdded() throws IOException {
    write("more.hotline", 7, "Loop", counts(1, Map.of(5, 3L), Map.of()));
    assertThat(
            jsonReport("counts.hotline", "more.hotline").json().at("/lines/0/executions").asLong())
        .isEqualTo(5_000_000_003L);
  }

  @Test
  void countsThatDoNotBelongAreRefused() throws IOException {
    write("rebuilt.hotline", 8, "");
    hotline("report", "--counts-from", "counts.hotline", "rebuilt.hotline")
        .assertFailed(1, "another build of Loop");
    hotline("report", "--counts-from", "clean.hotline", "rebuilt.hotline")
        .assertFailed(1, "has no counts", "--count");
    hotline("report", "--counts-from", "counts.hotline", "counts.hotline")
        .assertFailed(1, "itself counted");
  }

  @Test
  void aSelectionSaysThatItDoesNotNarrowTheCounts() {
    assertThat(hotline("report", "--thread", "main", "counts.hotline").err())
        .contains("all threads and the whole run");
  }

  @Test
  void theTimeOfOneExecutionDoesNotGrowWithTheCleanRuns() throws IOException {
    write("again.hotline", 7, "");

    Outcome report =
        jsonReport("--counts-from", "counts.hotline", "clean.hotline", "again.hotline");

    assertThat(report.json().at("/lines/0/nanosPerExecution").asDouble()).isEqualTo(0.2);
  }

  @Test
  void aCountOfPartOfTheRunGivesNoTimeForEach() throws IOException {
    MethodCounts late = new MethodCounts(0, SUM, 500, 1, Map.of(5, 3L));
    write("late.hotline", 7, "hot", new Counts(List.of(late), Map.of()));

    assertThat(jsonReport("--counts-from", "late.hotline", "clean.hotline").out())
        .contains("executions")
        .doesNotContain("nanosPerExecution");
  }

  @Test
  void eachPatternThatMatchedNothingIsNamed() throws IOException {
    write(
        "some.hotline",
        7,
        "Lo*,Big,absent.*",
        counts(1, Map.of(5, 3L), Map.of("Big.f", "too big")));

    assertThat(hotline("report", "some.hotline").err())
        .contains("--count absent.* matched no class")
        .containsOnlyOnce("matched no class");
  }
}
