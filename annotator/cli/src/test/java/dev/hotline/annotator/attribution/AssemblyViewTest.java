package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code annotate --assembly} and the shares of placement, on recorded code. */
class AssemblyViewTest extends InWorkspace {
  private static final Pattern COUNTED =
      Pattern.compile("(?m)^ *(\\d+) +\\S+ :  \\p{XDigit}+: .* ; [=~?] (Shapes\\.java:\\d+)");

  private void record(Specimen specimen) throws IOException {
    project.write("Shapes.java", Files.readString(Shapes.SOURCE));
    specimen.writeTo(project.path("profile.hotline"));
  }

  @Test
  void alone() throws IOException {
    record(SpecimenText.read("17-c1", "Exponentials"));

    Golden.check("assembly.txt", hotline("annotate", "--assembly").out(), project);
  }

  @Test
  void betweenItsSourceLines() throws IOException {
    record(SpecimenText.read("25-c2", "InlinedCalls"));

    Golden.check("assembly-source.txt", hotline("annotate", "-a", "-s").out(), project);
  }

  @Test
  void ofArm64() throws IOException {
    record(SpecimenText.read("25-c2-arm64", "Mixes"));

    Golden.check("assembly-arm64.txt", hotline("annotate", "-a", "-s").out(), project);
  }

  @Test
  void aStaleSourceIsNamedOnceAndNotShown() throws IOException {
    record(SpecimenText.read("25-c2", "InlinedCalls"));
    project.write("Shapes.java", "\n".repeat(40) + Files.readString(Shapes.SOURCE));

    Outcome outcome = hotline("annotate", "-a", "-s");

    assertThat(outcome.out())
        .containsOnlyOnce("the source has changed")
        .contains("so Shapes.java is left out")
        .doesNotContain("// cost");
    assertThat(outcome.err()).containsOnlyOnce("stale source");
  }

  @ParameterizedTest
  @MethodSource("dev.hotline.annotator.attribution.PlacingTest#costed")
  void countsAddUpToThoseOfEachLine(String compiler, String kernel) throws IOException {
    Specimen specimen = SpecimenText.read(compiler, kernel);
    record(specimen);
    String listing = hotline("annotate", "-a").out();
    Map<String, Long> lines = new HashMap<>(jsonReport().selves());

    COUNTED
        .matcher(listing)
        .results()
        .forEach(row -> lines.merge(row.group(2), -Long.parseLong(row.group(1)), Long::sum));

    String unlisted = listing.replaceFirst("(?s).*left out\\):\\D*(\\d+).*", "$1");
    assertThat(lines.values()).allMatch(left -> left >= 0);
    assertThat(lines.values().stream().mapToLong(left -> left).sum())
        .isEqualTo(Long.parseLong(unlisted))
        .isLessThan(specimen.samples() / 20);
  }

  @Test
  void sharesSayHowTheSamplesWerePlaced() throws IOException {
    record(SpecimenText.read("25-c2", "Branches"));

    JsonNode shares = jsonReport().json().get("placement");

    // Of the four roots in four passes, only the one in the first branch has its own record.
    assertThat(shares.get("exact").asDouble()).isBetween(0.2, 0.3);
    assertThat(shares.get("inferred").asDouble()).isBetween(0.7, 0.8);
    assertThat(jsonReport("--raw").json().get("placement").get("jvm").asDouble()).isEqualTo(1);
    assertThat(hotline("report", "--raw").out()).contains("all as the JVM gave them");
  }

  @Test
  void codeThatDoesNotDecodeKeepsItsCounts() throws IOException {
    Specimen specimen = SpecimenText.read("25-c2", "Multiplies");
    Arrays.fill(specimen.bytes, (byte) 0x06);
    record(specimen);

    assertThat(hotline("annotate", "-a").out())
        .contains("(does not decode)", "all as the JVM gave them")
        .containsPattern("C2 total: +" + specimen.samples() + " ");
  }

  @Test
  void anotherProcessorIsNamed() throws IOException {
    Specimen specimen = SpecimenText.read("25-c2", "Multiplies");
    specimen.run = specimen.run.with(Fact.ARCH, "riscv64");
    record(specimen);

    Outcome report = jsonReport();

    assertThat(report.json().get("warnings").toString()).contains("only x86-64", "riscv64");
    assertThat(report.selves()).isEqualTo(jsonReport("--raw").selves());
    hotline("annotate", "-a").assertFailed(1, "no machine code that can be read");
  }
}
