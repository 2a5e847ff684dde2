package dev.hotline.annotator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The remedies of one report fit their causes, and never contradict each other. */
class ProfileChecksTest extends InWorkspace {
  @Test
  void aNarrowViewOfALongRecordingIsToBeWidened() throws IOException {
    project.record(
        new Recorded().of(Event.WALL, 1).add(90, "A.f:1").on("pool").add(900, "A.f:2").lost(500));

    assertThat(jsonReport("--thread", "main").err())
        .contains("500 of 1490 samples were lost; record with a longer --interval")
        .contains("90 samples are too few to rank the lines; widen --thread")
        .doesNotContain("shorter");
  }

  @ParameterizedTest
  @EnumSource
  void aSamplerThatLostSamplesIsNotAskedForMore(Event event) throws IOException {
    project.record(new Recorded().of(event, 1).add(30, "A.f:1").lost(50));
    new Recorded().of(event, 1).add(30, "A.f:1").writeTo(project.path("whole"));

    assertThat(jsonReport().err()).contains("were lost", "rank the lines; run for longer\n");
    assertThat(jsonReport("whole").err()).contains("run for longer, or with ");
  }
}
