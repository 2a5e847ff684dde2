package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.accuracy.KernelScore;
import dev.hotline.bench.accuracy.Scorer;
import dev.hotline.bench.accuracy.SuiteScore;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

/** The targets of accuracy, on kernels whose cost per line is known. */
@Isolated
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class AccuracyIT {
  private static final Path WORKLOADS = Sandbox.CHECKOUT.resolve("benchmarks/workloads/kernels");
  private static final Path KNOWN_COST = WORKLOADS.resolve("KnownCost.java");
  private static final Pattern COUNTED =
      Pattern.compile("(?m)^ *(\\d+) +\\S+ :  \\p{XDigit}+:  (\\w+)");

  @RegisterExtension final Sandbox box = new Sandbox();

  /** Three standard errors, in points, of the share that is least sure: a half. */
  private static double chance(long samples) {
    return 3 * 100 * Math.sqrt(0.25 / samples);
  }

  private SuiteScore score(Path source, Object... options) throws Exception {
    String stacks =
        box.hotline("export", "--format", "collapsed", "--lines", options).succeeded().out();
    return Scorer.of(source).score(stacks.lines().toList());
  }

  /** Profiles a program that takes the milliseconds for each kernel of a source. */
  private void assertCostsAreFound(int feature, String main, Path source) throws Exception {
    Host.assumeInstalled("cc");
    // The slowest engine fires on the kernel's tick, and needs longer for as many samples.
    int millis = Host.allows("cpu-clock") ? 1000 : 3000;
    String classes =
        box.programs() + ":" + Sandbox.CHECKOUT.resolve("benchmarks/workloads/target/classes");
    List<Object> java = List.of(Jdks.of(feature).java(), "-cp", classes, main, millis);
    box.hotline("run", "--format", "none", "--interval", "250us", "--", java).succeeded();

    SuiteScore placed = score(source);
    SuiteScore raw = score(source, "--raw");

    for (KernelScore kernel : placed.kernels()) {
      double chance = chance(kernel.samples());
      assertThat(kernel.misplaced())
          .as(kernel.name())
          .isLessThanOrEqualTo(12 + chance)
          .isLessThanOrEqualTo(raw.kernel(kernel.name()).misplaced() + 3 + chance);
    }
    long samples = placed.kernels().stream().mapToLong(KernelScore::samples).sum();
    assertThat(placed.mean()).isLessThanOrEqualTo(5 + chance(samples));
    assertThat(raw.mean()).isGreaterThan(15);
  }

  @OnEachJdk
  void knownCostsAreFoundWithNoJvmFlag(int feature) throws Exception {
    assertCostsAreFound(feature, "ByCpuTime", KNOWN_COST);
    assertSharesAreStated();
    assertAssemblyAgreesWithTheLines();
  }

  @OnEachJdk
  void callsOfTheJdkThatTheJitDissolvesKeepTheirLines(int feature) throws Exception {
    Path source = Sandbox.CHECKOUT.resolve("tests/src/test/java11/LibraryKernels.java");

    assertCostsAreFound(feature, "LibraryKernels", source);
  }

  private void assertSharesAreStated() throws Exception {
    JsonNode shares = box.report().json().required("placement");
    double exact = 100 * shares.required("exact").asDouble();

    assertThat(exact).isPositive();
    assertThat(shares.required("inferred").asDouble()).isPositive();
    assertThat(shares.required("jvm").asDouble()).isLessThan(0.25);
    assertThat(box.hotline("report").succeeded().out())
        .containsPattern(
            "Lines: (%d|%d)%% exact, \\d+%% inferred, \\d+%% as the JVM gave them"
                .formatted((int) exact, (int) exact + 1));
  }

  private void assertAssemblyAgreesWithTheLines() throws Exception {
    List<String> divides = List.of("-i", "KnownCost$Divides.run");
    String listing =
        box.hotline("annotate", "-a", "-s", "-d", WORKLOADS, divides).succeeded().out();
    List<MatchResult> rows = COUNTED.matcher(listing).results().toList();
    long unlisted = Long.parseLong(listing.replaceFirst("(?s).*left out\\):\\D*(\\d+).*", "$1"));
    ParsedReport report = box.report();
    long self = report.self("KnownCost$Divides.run");
    long onLines = report.rows("lines").stream().mapToLong(row -> row.get("self").asLong()).sum();

    assertThat(sum(rows) + unlisted).isEqualTo(onLines);
    assertThat(sum(rows)).isLessThanOrEqualTo(self);
    assertThat(sum(rows.stream().filter(row -> row.group(2).equals("idiv")).toList()))
        .isGreaterThan(self / 2);
    assertThat(listing)
        .contains("/* C2 total:")
        .containsPattern(
            ": +x = \\(x \\| k\\) / d; // cost 1\n.*: .* ; [=~] KnownCost.java:\\d+\n");
  }

  private static long sum(List<MatchResult> rows) {
    return rows.stream().mapToLong(row -> Long.parseLong(row.group(1))).sum();
  }
}
