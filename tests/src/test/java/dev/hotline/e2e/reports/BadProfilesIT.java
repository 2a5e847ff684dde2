package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Smoke
class BadProfilesIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void missing() throws Exception {
    assertThat(box.hotline("report").refusal(1)).contains("profile.hotline", "hotline run");
  }

  /** In the content, a dot is a zero byte and an exclamation mark is a one. */
  @ParameterizedTest
  @CsvSource({
    "'', empty",
    "class Foo {}, neither a Hotline profile nor a JFR recording",
    "HOTLINE.., cut short",
    "HOTLINE....!and then nothing that could be a block, damaged",
    "HOTLINE...!., format version 256",
    "FLR.and then nothing that could be a chunk, no whole chunk"
  })
  void unreadable(String content, String cause) throws Exception {
    Files.writeString(box.file("bad"), content.replace('.', '\0').replace('!', '\1'));

    assertThat(box.hotline("report", "bad").refusal(1)).contains("bad", cause);
  }

  @Test
  void cutProfileOpensWithAWarning() throws Exception {
    box.exec(box.java(Jdks.target(), Sandbox.agent(""), "Split", 200)).succeeded();
    Path profile = box.file("profile.hotline");
    long samples = box.report().whole().samples();
    byte[] bytes = Files.readAllBytes(profile);

    Files.write(profile, Arrays.copyOf(bytes, bytes.length - 1));

    ParsedReport cut = box.report();
    assertThat(cut.samples()).isEqualTo(samples).isPositive();
    assertThat(cut.warnings()).anyMatch(warning -> warning.contains("cut short"));
  }
}
