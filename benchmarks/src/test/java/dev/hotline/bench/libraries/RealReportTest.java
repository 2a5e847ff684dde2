package dev.hotline.bench.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RealReportTest {
  private final RealReport report = new RealReport("17");

  private static RealReport.Check check(String place, long samples, long wrong, long raw) {
    return new RealReport.Check(
        new Mistakes(samples, Map.of(place, wrong)), new Mistakes(samples, Map.of(place, raw)));
  }

  @Test
  void eachGroupHasItsOwnMeanAndWorstOfTheChecksWithEnoughSamples() {
    report.add(RealLibrary.JSON, check("a", 1000, 10, 0), check("b", 100, 4, 50));
    report.add(RealLibrary.XZ, check("c", 200, 6, 1), check("d", 99, 99, 99));
    report.add(RealLibrary.YAML, check("e", 100, 9, 0), check("f", 0, 0, 0));

    assertThat(report.render())
        .containsSubsequence(
            "| Tuned on |",
            "| `json` | 1.00% | 0.00% | 1000 | 4.00% | 50.00% | 100 |",
            "| `xz` | 3.00% | 0.50% | 200 | too few | too few | 99 |",
            "| Mean | 2.00% | 0.25% |  | 4.00% | 50.00% |  |",
            "| Worst | 3.00% | 0.50% |  | 4.00% | 50.00% |  |",
            "| Held out |",
            "| Mean | 9.00% | 0.00% |  | too few | too few |  |",
            "more `--seconds`");
  }

  @Test
  void noLineOfAHeldOutLibraryIsNamed() {
    report.add(RealLibrary.CSV, check("Lexer:1", 100, 2, 0), check("Token:2", 100, 3, 0));
    report.add(RealLibrary.MATH, check("Hidden:3", 100, 2, 0), check("Hidden:4", 100, 3, 0));

    assertThat(report.render())
        .contains("`csv`, never ran: `Lexer:1` (2)", "`csv`, planted: `Token:2` (3)")
        .doesNotContain("Hidden", "too few");
  }
}
