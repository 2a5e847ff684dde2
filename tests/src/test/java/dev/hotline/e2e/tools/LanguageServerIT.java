package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.ServerProcess;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

class LanguageServerIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  /** The client fails on any byte of stdout that is not the protocol's. */
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aRecordedHotLineHasItsHintThroughEdits() throws Exception {
    SampleProject shop = SampleProject.in(box, "my shop & co");
    Path classes = shop.compile("-g");
    box.hotline(
            "run",
            "-o",
            shop.path("profile.hotline"),
            "--",
            Jdk.CURRENT.java(),
            "-cp",
            classes,
            SampleProject.MAIN)
        .succeeded();
    Path source = shop.path(SampleProject.SOURCE);
    String saved = "// One line that was saved after the run.\n" + SampleProject.PROGRAM;
    shop.write(SampleProject.SOURCE, saved);

    try (ServerProcess server = new ServerProcess(box.hotlineCommand("lsp"), shop.root())) {
      server.awaitLoad();
      server.show(source, saved);
      assertThat(hottest(server.hints(source))).isEqualTo(SampleProject.HOT_LINE + 1);
      server.show(source, "\n\n\n" + saved);
      assertThat(hottest(server.hints(source))).isEqualTo(SampleProject.HOT_LINE + 4);
      JsonNode hover =
          server.ask(
              "textDocument/hover", source, Map.of("position", Map.of("line", 14, "character", 8)));
      assertThat(hover.at("/contents/value").asText()).contains("Shop.price, [Shop.java:22](file:");
      assertThat(server.shutDown()).isZero();
    }
  }

  private static int hottest(JsonNode hints) {
    return hints
        .valueStream()
        .filter(it -> it.get("label").asText().matches("([5-9]\\d|100)\\.\\d%(?! outdated).*"))
        .mapToInt(it -> it.at("/position/line").asInt() + 1)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no hot line among " + hints));
  }
}
