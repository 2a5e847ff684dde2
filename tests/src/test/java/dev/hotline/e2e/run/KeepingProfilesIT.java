package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KeepingProfilesIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void commandsThatRunNoProgramPushNoProfileOut() throws Exception {
    box.hotline("run", "--", box.java(Jdks.target(), "Split", 200)).succeeded();
    byte[] good = Files.readAllBytes(box.file("profile.hotline"));

    for (String flag : List.of("-version", "--help", "-version")) {
      box.hotline("run", "--", Jdks.target().java(), flag).succeeded();
    }

    assertThat(box.file("profile.hotline")).hasBinaryContent(good);
    assertThat(box.file("").toFile().list()).containsOnly("profile.hotline");
  }

  @Test
  void twoRunsAtOnceEndWholeAndApartAndKeepTheEarlierProfile() throws Exception {
    box.hotline("run", "--", box.java(Jdks.target(), "Split", 200)).succeeded();
    Running first = start("requests");
    Running second = start("loop");

    assertThat(second.finish().succeeded().err()).contains("saved profile-2.hotline");
    assertThat(first.finish().succeeded().err()).contains("saved profile.hotline");

    assertOnlyRecordingHas("profile.hotline", "Busy$Requests.run");
    assertOnlyRecordingHas("profile-2.hotline", "Busy$Loop.run");
    assertOnlyRecordingHas("profile.hotline.old", "Split.main");
    assertThat(box.file("").toFile().list()).hasSize(3);
  }

  private Running start(String work) throws Exception {
    return box.start(box.hotlineCommand("run", "--", box.java(Jdks.target(), "Busy", work)))
        .awaitOutput("warm");
  }

  private void assertOnlyRecordingHas(String profile, String method) throws Exception {
    ParsedReport report = box.report(profile).whole();
    assertThat(report.rows("recordings")).hasSize(1);
    assertThat(report.total(method)).isPositive();
  }
}
