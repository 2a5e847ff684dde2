package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hotline under another program: as a library, and in a pipe. */
class LibraryIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void record() throws Exception {
    Path classes = SampleProject.in(box, "").compile();
    box.hotline("run", "--", Jdk.CURRENT.java(), "-cp", classes, SampleProject.MAIN).succeeded();
  }

  @Test
  @Smoke
  void theExamplePrintsTheTenHottestLinesOfTheReport() throws Exception {
    Result ten =
        box.exec(
                BuildTools.main(
                    Sandbox.CHECKOUT.resolve("annotator/target/hotline.jar").toString(),
                    Sandbox.CHECKOUT.resolve("examples/05-library/TopTen.java").toString()),
                "profile.hotline")
            .succeeded();

    List<JsonNode> lines = box.report().rows("lines");
    assertThat(ten.out().lines().map(line -> line.replaceFirst(" *[\\d.]+% +", "")))
        .startsWith("com/acme/Shop.java:" + SampleProject.HOT_LINE)
        .containsExactlyElementsOf(
            lines.stream()
                .limit(10)
                .map(it -> it.get("file").asText() + ":" + it.get("line"))
                .toList());
  }

  @Test
  void aReaderThatHasLeftIsNoFailureButAFullDiskIs() throws Exception {
    // The reader's end is closed before Hotline starts.
    String left = "mkfifo pipe; : <pipe & exec 3>pipe; wait; exec \"$@\" >&3";
    Result piped = box.exec("sh", "-c", left, "sh", box.hotlineCommand("report"));
    Result full =
        box.exec("sh", "-c", "exec \"$@\" >/dev/full", "sh", box.hotlineCommand("report"));

    assertThat(piped.succeeded().err()).isEmpty();
    assertThat(full.refusal(1)).endsWith("check the input and where the output goes");
  }
}
