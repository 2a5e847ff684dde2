package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.read.InputFile;
import dev.hotline.annotator.read.InputNames;
import dev.hotline.annotator.read.Merger;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each file is corrected before the next is read, and then needs its machine code no more. */
class SeveralFilesTest extends InWorkspace {
  private static final List<String> COMPILERS = List.of("17-c2", "25-c2");
  private static final int COPIES = 3;

  @BeforeEach
  void record() throws IOException {
    Files.createDirectories(project.path("runs"));
    for (String compiler : COMPILERS) {
      for (int copy = 0; copy < COPIES; copy++) {
        SpecimenText.read(compiler, Shapes.kernels().get(0))
            .writeTo(project.path("runs/" + compiler + copy + ".hotline"));
      }
    }
  }

  @Test
  void reportOfAllIsTheSumOfTheReportsOfEach() throws IOException {
    Map<String, Long> sums = new HashMap<>();
    for (String compiler : COMPILERS) {
      jsonReport("runs/" + compiler + "0.hotline")
          .selves()
          .forEach((line, self) -> sums.merge(line, COPIES * self, Long::sum));
    }

    assertThat(jsonReport("runs").selves())
        .isEqualTo(sums)
        .isNotEqualTo(jsonReport("runs", "--raw").selves());
    assertThat(hotline("report", "runs").err()).doesNotContain("the JVM's own");
  }

  @Test
  void onlyViewsOfMachineCodeKeepIt() throws IOException {
    Merger linesOnly = new Merger(recording -> false);
    for (InputFile file : InputNames.list(project.root(), List.of(Path.of("runs")))) {
      linesOnly.add(RawProfile.of(file.path()));
    }
    Profile merged = linesOnly.build();
    assertThat(merged.recordings())
        .hasSize(COMPILERS.size() * COPIES)
        .allSatisfy(recording -> assertThat(recording.code()).isEmpty());
    assertThat(hotline("annotate", "--assembly", "runs").out()).contains("cmp");
  }
}
