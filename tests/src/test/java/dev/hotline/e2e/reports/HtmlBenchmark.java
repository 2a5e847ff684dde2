package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Measures the HTML report of the {@code Compile} workload, with the sources of JDK 25. Its name
 * keeps it out of an ordinary build. {@code -Drounds} makes the run longer.
 */
class HtmlBenchmark {
  private static final int LOADS = 5;

  // Runs before the page's own script, and notes when its first row has been painted.
  private static final String HELPERS =
      """
      window.painted = selector => new Promise(done => {
        const look = () => document.querySelector(selector)
            ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
        requestAnimationFrame(look);
      });
      window.usable = painted('tbody a');
      window.timed = async (clicked, awaited) => {
        const start = performance.now();
        document.querySelector(clicked).click();
        return await painted(awaited) - start;
      };
      """;

  private static final List<List<String>> STEPS =
      List.of(
          List.of("From opening to the hottest lines", "usable"),
          List.of("To the coloured source", "timed('tbody a', '.row .t-keyword')"),
          List.of("To the unfolded line", "timed('.row[aria-current]', '.detail')"),
          List.of("To the flame graph", "timed('[href=\"#flame\"]', '.graph .box')"));

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void sizeAndTimeUntilUsable() throws Exception {
    Jdk jdk = Jdks.of(25);
    assertThat(jdk.home().resolve("lib/src.zip")).exists();
    Path program = Sandbox.CHECKOUT.resolve("benchmarks/workloads/kernels/Compile.java");
    int rounds = Integer.getInteger("rounds", 10);
    box.hotline("run", "--format", "none", "--inlining", "--", jdk.java(), program, rounds)
        .succeeded();
    long start = System.nanoTime();
    Result written = box.hotline("annotate", "--html", "report.html").succeeded();
    print("Writing the page: %.1f s", (System.nanoTime() - start) / 1e9);
    ParsedReport report = box.report();
    print("%d rounds, %d samples, %d files", rounds, report.samples(), report.rows("files").size());
    print("Size: %.2f MB", Files.size(box.file("report.html")) / 1e6);
    written.messages().forEach(message -> print("%s", message));

    List<List<Double>> loads = new ArrayList<>();
    for (int load = 0; load < LOADS; load++) {
      try (Browser browser = new Browser(Browser.Kind.CHROMIUM)) {
        browser.devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", HELPERS));
        browser.open(box.file("report.html"), "");
        loads.add(
            STEPS.stream()
                .map(step -> ((Number) browser.run("return " + step.get(1))).doubleValue())
                .toList());
        assertThat(browser.console()).isEmpty();
      }
    }
    for (List<String> step : STEPS) {
      List<Double> times = loads.stream().map(t -> t.get(STEPS.indexOf(step))).sorted().toList();
      print(
          "%s: median %.0f ms, worst %.0f ms",
          step.get(0), times.get(LOADS / 2), times.get(LOADS - 1));
    }
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
