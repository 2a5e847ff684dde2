package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Lines that are slow for one known reason each. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CausesIT {
  // The rest is the warm-up, and the work that surrounds the slow instruction.
  private static final double LEAST_SHARE = 0.7;

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void eachLineHasItsCause(int jdk) throws Exception {
    Host.assumeInstalled("cc");
    // The slowest engine fires on the kernel's tick, and needs longer for as many samples.
    int millis = Host.allows("cpu-clock") ? 700 : 2500;
    List<String> java = box.java(Jdks.of(jdk), "-Xms64m", "-Xmx64m", "Reasons", millis);
    box.hotline("run", "--format", "none", "--interval", "1ms", "--", java).succeeded();

    ParsedReport report = box.report().whole();

    for (String kind : List.of("memory", "division", "lock", "copy")) {
      JsonNode line = report.own(box.lineOf("Reasons", "cause " + kind));
      double samples = line.required("self").asDouble();
      double chance = 4 * Math.sqrt(LEAST_SHARE * (1 - LEAST_SHARE) / samples);
      assertThat(line.path("cause").asText()).as("%s", line).isEqualTo(kind);
      assertThat(line.required("why").required(0).required("self").asDouble() / samples)
          .as("%s", line)
          .isGreaterThan(LEAST_SHARE - chance);
    }
  }
}
