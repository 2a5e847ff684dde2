package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SeveralProfilesTest extends InWorkspace {
  @Test
  void filesAndDirectoriesAreSummedWithEachFileOnce() throws IOException {
    new Recorded().add(1, "A.f:1").writeTo(project.path("runs/a.hotline"));
    new Recorded().add(10, "A.f:1").writeTo(project.path("runs/a.hotline"));
    new Recorded().add(100, "A.f:1").writeTo(project.path("runs/b.hotline"));
    new Recorded().add(1_000, "A.f:1").writeTo(project.path("runs/b.hotline.old"));
    project.write("runs/notes.txt", "not a profile");

    assertThat(jsonReport("runs").selves()).isEqualTo(Map.of("A.java:1", 111L));
    assertThat(jsonReport("runs", "./runs/b.hotline", "runs/b.hotline.old").selves())
        .isEqualTo(Map.of("A.java:1", 1_111L));
    assertThat(jsonReport("runs").json().get("recordings")).hasSize(3);
    assertThat(jsonReport("runs").json().get("unit").asText()).isEqualTo("samples");
  }

  @Test
  void filesOfOneBuildAndRateHaveEachStackOnce() throws IOException {
    for (int file = 0; file < 30; file++) {
      new Recorded()
          .fact(Fact.INTERVAL_NANOS, file % 2 == 0 ? 1_000_000 : 2_000_000)
          .type("A", "A.java", file % 3 == 0 ? "file:/old.jar" : "file:/new.jar")
          .add(1, "A.f:1")
          .add(2, "A.f:1", "A.g:2")
          .writeTo(project.path("runs/" + file + ".hotline"));
    }
    Profile merged = merge(false);
    Profile whole = merge(true);
    assertThat(whole.samples()).hasSize(30 * 2);
    assertThat(merged.samples()).as("two stacks, two rates and two builds").hasSize(2 * 2 * 2);
    assertThat(merged.recordings()).hasSize(30);
    assertThat(tallyOf(merged).lines()).isEqualTo(tallyOf(whole).lines());
    assertThat(tallyOf(merged).overview().weight()).isEqualTo(45 * 3_000_000L);
  }

  @Test
  void mixedIntervalsAreWeighedInNanoseconds() throws IOException {
    project.record(new Recorded().add(30, "A.f:1"));
    project.record(
        new Recorded()
            .fact(Fact.ENGINE, "jfr")
            .fact(Fact.INTERVAL_NANOS, 10_000_000)
            .add(7, "A.f:2"));
    JsonNode report = jsonReport().json();

    assertThat(report.get("unit").asText()).isEqualTo("nanoseconds");
    assertThat(report.get("engine").asText()).isEqualTo("mixed");
    assertThat(report.get("samples").asLong()).isEqualTo(37);
    assertThat(report.get("weight").asLong()).isEqualTo(100_000_000);
    assertThat(jsonReport().selves())
        .isEqualTo(Map.of("A.java:1", 30_000_000L, "A.java:2", 70_000_000L));
    assertThat(hotline("report").out()).contains("70 ms  70.0%");
    assertThat(hotline("annotate").out()).contains("Figures are in nanoseconds");
  }

  @Test
  void recordingWithNoIntervalIsNotSummedWithOthers() throws IOException {
    project.record(new Recorded().add(1, "A.f:1"));
    project.record(new Recorded().fact(Fact.INTERVAL_NANOS, "").add(1, "A.f:1"));
    hotline("report").assertFailed(1, "cannot be summed");
  }

  @Test
  void exportJoinsLambdasThatDifferOnlyInTheirAddress() throws IOException {
    project.record(new Recorded().add(1, "A$$Lambda.0x000000002e04b310.run", "A.f:1"));
    project.record(new Recorded().add(2, "A$$Lambda/0x00007f0e04000a00.run", "A.f:1"));
    assertThat(hotline("export").out()).isEqualTo("A$$Lambda.run;A.f 3\n");
  }

  @Test
  void twoVersionsOfAClassGiveAWarning() throws IOException {
    project.record(new Recorded().type("A", "A.java", "file:/one.jar").add(1, "A.f:1"));
    project.record(new Recorded().type("A", "A.java", "file:/two.jar").add(1, "A.f:1"));
    assertThat(jsonReport().err()).contains("different versions of A");
  }

  private Profile merge(boolean whole) throws IOException {
    Merger merger = new Merger(recording -> whole);
    for (InputFile file : InputNames.list(project.root(), List.of(Path.of("runs")))) {
      merger.add(RawProfile.of(file.path()));
    }
    return CommonUnit.apply(merger.build());
  }

  private static Tally tallyOf(Profile profile) {
    return Tally.of(new Charges(profile, List.of()));
  }
}
