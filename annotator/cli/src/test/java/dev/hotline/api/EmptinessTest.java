package dev.hotline.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class EmptinessTest extends InWorkspace {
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
    try (Analysis analysis = Analysis.open(file)) {
      return !analysis.is(Emptiness.NO_LINES);
    }
  }
}
