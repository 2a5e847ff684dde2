package dev.hotline.annotator.read;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.api.Analysis;
import dev.hotline.api.Query;
import dev.hotline.api.Warning;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperationsTest extends InWorkspace {
  private static final String SMALL = "com.acme.Sort.quick:avgt:size=10";
  private static final String LARGE = "com.acme.Sort.quick:avgt:size=100";
  private static final String MERGE = "com.acme.Sort.merge:thrpt";

  private static Recorded twoSeconds() {
    return new Recorded().add(10, "a.B.run:1").atMillis(1000).add(30, "a.B.run:2");
  }

  private static Recorded counted(long first, long second) {
    return twoSeconds().atMillis(0).operations(first).atMillis(1000).operations(second);
  }

  private static Recorded stated(int repeat) {
    return twoSeconds().fact(Fact.OPERATIONS, 500).fact(Fact.SERIES, "s").fact(Fact.REPEAT, repeat);
  }

  /** The operations, or else the kind of the warning that says why there are none. */
  private String operations(Query query) throws IOException {
    try (Analysis analysis = Analysis.open(query, List.of(project.root()))) {
      List<String> kinds =
          analysis.warnings().stream()
              .map(Warning::kind)
              .filter(kind -> kind.matches(".*-(operations|benchmarks)"))
              .toList();
      return analysis.operations().isPresent()
          ? analysis.operations().getAsLong() + String.join("", kinds)
          : String.join("", kinds);
    }
  }

  @Test
  void countedOperationsFollowTheSelectedTime() throws IOException {
    project.record(counted(7, 20));
    project.record(counted(100, 0).killed());

    assertThat(operations(new Query())).isEqualTo("127");
    assertThat(operations(new Query().threads(List.of("main")))).isEqualTo("127");
    assertThat(operations(new Query().from(Duration.ofMillis(500)))).isEqualTo("20");
    assertThat(operations(new Query().to(Duration.ofMillis(500)))).isEqualTo("107");
    assertThat(operations(new Query().from(Duration.ofSeconds(5)))).isEqualTo("no-operations");
  }

  @Test
  void workWhoseSamplesNeverCameIsLeftOut() throws IOException {
    Path file = project.record(counted(7, 20).killed());
    try (ProfileWriter out = new ProfileWriter(file, ProfileFile.header().length)) {
      out.write(new Work(20, 1000));
    }

    assertThat(operations(new Query())).isEqualTo("27");
  }

  @Test
  void statedOperationsCountOnceForEachRunWhateverItsJvms() throws IOException {
    project.record(stated(1));
    project.record(stated(1));
    project.record(stated(2));

    assertThat(operations(new Query())).isEqualTo("1000");
  }

  @Test
  void statedOperationsGoWithWholeRunsAlone() throws IOException {
    project.record(stated(1));

    assertThat(operations(new Query().to(Duration.ofSeconds(9)))).isEqualTo("500");
    assertThat(operations(new Query().from(Duration.ofMillis(500))))
        .isEqualTo("partial-operations");
    for (Recorded broken : List.of(stated(2).killed(), stated(2).fact(Fact.CUT_SHORT, "failed"))) {
      Path file = broken.writeTo(project.path("broken.hotline"));
      assertThat(operations(new Query())).isEqualTo("partial-operations");
      Files.delete(file);
    }
  }

  @Test
  void aDamagedFileHasNone() throws IOException {
    Files.write(project.record(counted(7, 20)), new byte[50], APPEND);

    assertThat(operations(new Query())).isEqualTo("partial-operations");
  }

  @Test
  void differentWorkIsNotSummed() throws IOException {
    project.record(counted(7, 20));
    for (Recorded other : List.of(twoSeconds(), stated(1), counted(1, 1).fact(Fact.PER, "C.d"))) {
      Path file = other.writeTo(project.path("other.hotline"));
      assertThat(operations(new Query())).isEqualTo("mixed-operations");
      Files.delete(file);
    }
  }

  @Test
  void aProfileWithNoWorkHasNoWarningAboutIt() throws IOException {
    project.record(twoSeconds());

    assertThat(operations(new Query())).isEmpty();
  }

  @Test
  void benchmarksStayApart() throws IOException {
    project.record(counted(1, 0).benchmark(SMALL));
    project.record(counted(10, 0).benchmark(LARGE));
    counted(100, 0).benchmark(MERGE).writeTo(project.path("merge.hotline"));

    hotline("report", ".").assertFailed(1, "--benchmark", SMALL, LARGE, MERGE);
    hotline("report", "--benchmark", "heap", ".").assertFailed(1, "matches nothing", MERGE);
    assertThat(Analysis.benchmarks(new Query(), List.of(project.root())))
        .containsExactly(MERGE, SMALL, LARGE);
    assertThat(operations(new Query().benchmark(SMALL))).isEqualTo("1");
    for (Map.Entry<String, String> glob :
        Map.of(
                "merge", "100",
                "Sort.merge:thrpt", "100",
                "*size=10", "1",
                "quick:size=100", "10",
                "quick", "several-benchmarks")
            .entrySet()) {
      assertThat(operations(new Query().benchmarks(List.of(glob.getKey()))))
          .as(glob.getKey())
          .isEqualTo(glob.getValue());
    }
    assertThat(jsonReport("--benchmark", "merge", ".").selves())
        .isEqualTo(Map.of("a/B.java:1", 10L, "a/B.java:2", 30L));
  }

  @Test
  void aStatedNumberIsChecked() {
    hotline("run", "--operations", "1e6", "--", "java").assertFailed(2, "whole number");
    hotline("run", "--operations", "5", "--delay", "1s", "--", "java").assertFailed(2, "delay");
  }
}
