package dev.hotline.bench.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.HotlineCli;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccuracyReportTest {
  @Test
  void showsEachSuiteAndThenEachKernel() {
    assertThat(render(suite(kernel("A", 900, 100), kernel("B", 1000, 0))))
        .isEqualTo(
            """
            ## JDK 17.0.1

            The share of samples on the wrong line, with 500 ms for each kernel.

            | Suite: mean / worst | Hotline | `--raw` | Peer | Hotline's largest loss to `--raw` |
            |---|--:|--:|--:|--:|
            | `Suite` | 3.0% / 4.0% | 25.5% / 50.0% | 5.0% / 10.0% | 3.0 points |

            | `Suite` | Hotline | `--raw` | Peer |
            |---|--:|--:|--:|
            | A | 2.0% | 50.0% | 10.0% |
            | B | 4.0% | 1.0% | 0.0% |
            """);
  }

  @Test
  void marksTheFiguresThatLeaveAKernelOut() {
    assertThat(render(suite(kernel("A", 900, 100), kernel("B", 0, 10))))
        .contains("| 10.0% / 10.0%* |", "| B | 4.0% | 1.0% | too few |", "Raise `--millis`");
  }

  @Test
  void givesNoMeanWithoutAScorableKernel() {
    assertThat(render(suite(kernel("A", 0, 0), kernel("B", 0, 0))))
        .contains("| 25.5% / 50.0% | too few | 3.0 points |");
  }

  private static String render(SuiteScore peer) {
    Map<String, SuiteScore> views = new LinkedHashMap<>();
    views.put(HotlineCli.ATTRIBUTED, suite(kernel("A", 980, 20), kernel("B", 960, 40)));
    views.put(HotlineCli.RAW, suite(kernel("A", 500, 500), kernel("B", 990, 10)));
    views.put("Peer", peer);
    AccuracyReport report = new AccuracyReport("17.0.1", 500);
    report.add("Suite", views);
    return report.render();
  }

  private static SuiteScore suite(KernelScore... kernels) {
    return new SuiteScore(List.of(kernels));
  }

  private static KernelScore kernel(String name, long right, long wrong) {
    return new KernelScore(name, Map.of(1, 1L), Map.of(1, right, 2, wrong));
  }
}
