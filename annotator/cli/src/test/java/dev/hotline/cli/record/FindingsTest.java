package dev.hotline.cli.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.read.ProfileLoader;
import dev.hotline.annotator.read.Selection;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingsTest extends InWorkspace {
  @Test
  void theStartOfTheJvmAndOfTheAgentIsNoLineOfTheProgram() throws IOException {
    Recorded start =
        new Recorded()
            .add(9, "dev.hotline.agent.Agent.premain:9", "java.lang.String.split:1")
            .on("hotline-sampler")
            .add(9, "java.lang.Thread.run:1");
    assertThat(hasLines(start)).isFalse();
  }

  @Test
  void oneSampleOfTheProgramIs() throws IOException {
    assertThat(hasLines(new Recorded().add(1, "A.main:1"))).isTrue();
  }

  private boolean hasLines(Recorded recorded) throws IOException {
    Path file = recorded.writeTo(project.path("profile.hotline"));
    return Findings.hasLines(ProfileLoader.load(project.path(""), List.of(file), Selection.ALL));
  }
}
