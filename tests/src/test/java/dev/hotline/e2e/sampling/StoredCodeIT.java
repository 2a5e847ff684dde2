package dev.hotline.e2e.sampling;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the code in a profile is good for, and what happens where it is wrong or absent. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class StoredCodeIT {
  private static final String RENDERER = "sun/java2d/marlin/Renderer.java";

  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void theLibraryWasBuilt() {
    Host.assumeInstalled("cc");
  }

  private static long self(ParsedReport report, Predicate<JsonNode> which) {
    return report.rows("lines").stream()
        .filter(which)
        .mapToLong(row -> row.required("self").asLong())
        .sum();
  }

  @Test
  void aTestOnAConstantTakesNoTimeInRealCode() throws Exception {
    Jdk jdk = Jdks.of(25);
    Path zip = jdk.home().resolve("lib/src.zip");
    assumeTrue(Files.exists(zip), "JDK 25 has no src.zip");
    box.exec(jdk.tool("jar"), "xf", zip, "java.desktop/" + RENDERER).succeeded();
    List<String> source = Files.readAllLines(box.file("java.desktop/" + RENDERER), ISO_8859_1);
    Path classes = Sandbox.CHECKOUT.resolve("examples/target/classes");
    box.hotline("run", "--format", "none", "--", jdk.java(), "-cp", classes, "Raster", 12)
        .succeeded();

    ParsedReport report = box.report();
    Predicate<JsonNode> inFile =
        row -> row.required("file").asText().equals(RENDERER) && row.required("line").asInt() > 0;
    long file = self(report, inFile);
    long tests =
        self(
            report,
            inFile.and(row -> source.get(row.get("line").asInt() - 1).contains("if (DO_STATS) {")));

    assertThat(source).anyMatch(line -> line.contains("if (DO_STATS) {"));
    assertThat(file).isGreaterThan(200);
    assertThat((double) tests).isLessThanOrEqualTo(0.01 * file + 3 * Math.sqrt(0.01 * file));
    assertThat(box.hotline("annotate", "-a").succeeded().out())
        .containsPattern("call .* <sun\\.java2d\\.[\\w.$]+>");
  }

  @OnEachJdk
  @Smoke
  void aProfileWorksAwayFromItsClassFiles(int feature) throws Exception {
    box.hotline("run", "--", box.java(Jdks.of(feature), "Split", 700)).succeeded();
    ParsedReport before = box.report();

    Files.delete(box.programs().resolve("Split.class"));

    assertThat(box.report().json()).isEqualTo(before.json());
    assertThat(before.placed("jvm")).isLessThan(0.5);
    assertThat(box.hotline("annotate", "-a").succeeded().out())
        .containsPattern("imul .* ; [=~] Split.java:\\d+");
  }

  @Test
  void noCodeStoresNeitherClassesNorMachineCodeAndSaysSo() throws Exception {
    box.hotline("run", "-o", "full", "--", box.java(Jdks.target(), "Split", 400)).succeeded();
    box.hotline("run", "--no-code", "--", box.java(Jdks.target(), "Split", 400)).succeeded();
    // A class file's magic number, and the program's multiplier as an instruction has it.
    String[] code = {"\u00ca\u00fe\u00ba\u00be", "\u0015|J\u007f\u00b9y7\u009e"};

    assertThat(Files.readString(box.file("full"), ISO_8859_1)).contains(code);
    assertThat(Files.readString(box.file("profile.hotline"), ISO_8859_1)).doesNotContain(code);
    assertThat(box.report().warnings()).anyMatch(warning -> warning.contains("no-code"));
    assertThat(box.hotline("annotate", "-a").refusal(1))
        .contains("no machine code that can be read");
  }

  @OnEachJdk
  void aMethodThatAnotherAgentRewroteKeepsTheJvmsLines(int feature) throws Exception {
    String source = Files.readString(box.programs().resolve("Split.java"));
    Files.writeString(box.file("Split.java"), source.replace("x = (x ^", "x += left; x = (x ^"));
    box.exec(Jdk.CURRENT.tool("javac"), "--release", 11, "Split.java").succeeded();
    Files.writeString(box.file("manifest"), "Premain-Class: Rewriter\n");
    box.exec(Jdk.CURRENT.tool("jar"), "cfm", "rewriter.jar", "manifest").succeeded();
    String rewriter = "-javaagent:rewriter.jar=" + box.file("Split.class");
    box.hotline("run", "--", box.java(Jdks.of(feature), rewriter, "Split", 700)).succeeded();

    ParsedReport placed = box.report();
    ParsedReport raw = box.report("--raw");

    assertThat(placed.samples()).isEqualTo(raw.samples());
    assertThat(rewrittenLines(placed)).isNotEmpty().isEqualTo(rewrittenLines(raw));
    assertThat(placed.placed("jvm")).isGreaterThan(0.5);
  }

  private static Map<Integer, Long> rewrittenLines(ParsedReport report) {
    return report.rows("lines").stream()
        .filter(row -> row.required("method").asText().matches("Split\\.(one|three)"))
        .filter(row -> row.required("self").asLong() > 0)
        .collect(Collectors.toMap(row -> row.get("line").asInt(), row -> row.get("self").asLong()));
  }
}
