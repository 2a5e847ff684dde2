package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Profiles that know how much work they did. */
class PerOperationTest extends Diffs {
  @Test
  void costsArePerOperationWhereBothSidesKnowTheirs() throws IOException {
    thrice("a", i -> run(1500, 1500).operations(300_000));
    thrice("b", i -> run(500 * (1 + i), 2500 * (1 + i)).operations(500_000L * (1 + i)));

    JsonNode diff = diff("a", "b");

    assertThat(changed(diff)).containsExactly("1: -80%");
    assertThat(diff.get("perOperation").asBoolean()).isTrue();
    assertThat(diff.get("unit").asText()).isEqualTo("nanoseconds");
    assertThat(diff.at("/lines/0/before").asDouble()).isEqualTo(5000);
    assertThat(diff.at("/after/runs")).hasToString("[6000,6000,6000]");
    assertThat(diff.at("/after/operations")).hasToString("[500000,1000000,1500000]");
    assertThat(gate("a", "b").out()).contains("per operation went from 10 us to 6 us", "passes");
    assertThat(gate("b", "a").exit()).isEqualTo(3);
  }

  @Test
  void aSlowdownOfAllInAFixedTimeShowsAndFractionsOfANanosecondAreKept() throws IOException {
    thrice("a", i -> run(3000).operations(8_000_000_000L));
    thrice("b", i -> run(3000).operations(4_000_000_000L));

    assertThat(diff("a", "b").at("/own/0/before").asDouble()).isEqualTo(0.375);
    assertThat(hotline("diff", "a", "b").out()).contains("from 0.375 ns to 0.75 ns");
  }

  @Test
  void whereOneSideAloneKnowsItsOperationsThatIsSaid() throws IOException {
    thrice("a", i -> run(1000, 1000).operations(10));
    thrice("b", i -> run(1000, 2000));

    assertThat(diff("a", "b").get("perOperation").asBoolean()).isFalse();
    assertThat(hotline("diff", "a", "b").err()).contains("only a knows its operations");
  }

  @Test
  void operationsOfAnotherKindAreWarnedOf() throws IOException {
    thrice("a", i -> run(1000).operations(10));
    thrice("b", i -> run(1000).fact(Fact.PER, "Shop.line").operations(10));

    assertThat(hotline("diff", "a", "b").err()).contains("count different things");
  }

  private static Recorded loadsAndServes(int loading, int first, int seconds) {
    Recorded run = new Recorded().operations(first).add(loading, "com.acme.Shop.load:3");
    for (int second = 1; second <= seconds; second++) {
      run.atMillis(1000L * second).add(200, "com.acme.Shop.serve:9").operations(50);
    }
    return run;
  }

  @Test
  void startUpIsNoRegressionWhereLessWorkFollowsIt() throws IOException {
    thrice("long", i -> loadsAndServes(1000, 1, 20));
    thrice("short", i -> loadsAndServes(1000, 1, 5));
    thrice("slow", i -> loadsAndServes(3000, 1, 5));

    Outcome text = gate("long", "short");

    assertThat(text.out()).startsWith("No significant change").doesNotContain("Shop.java:3");
    assertThat(changed(diff("long", "slow"))).containsExactly("3: +1096%");
  }

  @Test
  void aLittleStartUpAfterTheFirstOperationIsNotFlagged() throws IOException {
    thrice("before", i -> loadsAndServes(300, 0, 100));
    thrice("after", i -> loadsAndServes(300, 1, 100));

    assertThat(changed(diff("before", "after"))).isEmpty();
  }

  @Test
  void whatCameBeforeTheFirstOperationIsLeftOutOfADiffAndNamedInAReport() throws IOException {
    thrice("long", i -> loadsAndServes(9000, 0, 20));
    thrice("short", i -> loadsAndServes(9000, 0, 2));

    assertThat(gate("long", "short").out())
        .contains("per operation went from 4 ms to 4 ms", "before the first operation is left out");
    assertThat(gate("long", "short").err()).doesNotContain("--from");
    assertThat(hotline("report", "short").err()).contains("95.7% of the", "add --from 1000ms");
    assertThat(hotline("report", "--from", "1s", "short").err()).doesNotContain("start-up");
  }

  @Test
  void whileTheJitIsAtWorkLinesThatOnlyWarmedUpAreNotFlagged() throws IOException {
    for (int jit : List.of(0, 8000)) {
      thrice(
          "a" + jit, i -> run(4000, 5900, 100).on("C2 CompilerThread0").add(jit).operations(100));
      thrice("b" + jit, i -> run(800, 8000, 10).on("C2 CompilerThread0").add(jit).operations(200));
    }

    assertThat(changed(diff("a0", "b0"))).containsExactly("1: -90%", "2: -32%", "3: -95%");
    assertThat(changed(diff("a8000", "b8000"))).containsExactly("1: -90%");
    assertThat(changed(diff("b8000", "a8000"))).containsExactly("1: +900%");
    assertThat(gate("b8000", "a8000").exit()).isEqualTo(3);
  }

  /** A server's run, in which the JIT takes so many samples. */
  private void serves(String name, int jit, int operations, int first) throws IOException {
    record(
        name,
        run(first, 2000, 2000, 2000).on("C2 CompilerThread0").add(jit).operations(operations));
  }

  @Test
  void oneColdRunThatFellBehindIsNoRegression() throws IOException {
    serves("cold", 4000, 3000, 2000);
    serves("colder", 4000, 1000, 2000);
    serves("warm", 0, 3000, 2000);
    serves("slower", 0, 1000, 2000);

    assertThat(gate("cold", "colder").out()).startsWith("No significant change");
    assertThat(gate("cold", "colder").err()).contains("still warming up");
    assertThat(failure("warm", "slower")).startsWith("Slower by 200.0%");
    assertThat(gate("warm", "slower").err()).doesNotContain("warming");
  }

  @Test
  void inOneColdRunALineThatDepartsFromTheOthersIsStillFlagged() throws IOException {
    serves("before", 3000, 1200, 1000);
    serves("after", 3000, 1000, 3000);

    assertThat(changed(diff("before", "after"))).containsExactly("1: +260%");
    assertThat(gate("before", "after").exit()).isEqualTo(3);
  }

  private void benchmark(String side, String name, int operations, int... samples)
      throws IOException {
    for (int fork = 0; fork < 3; fork++) {
      run(samples)
          .of(Event.CPU, 1)
          .benchmark("com.acme.Scan." + name)
          .operations(operations)
          .writeTo(project.path(side + "/" + name.replace(':', '-') + ".hotline"));
    }
  }

  @Test
  void eachBenchmarkAndEachSetOfParametersIsComparedWithItsLike() throws IOException {
    benchmark("a", "sum:avgt:size=10", 3_000_000, 1500, 1500);
    benchmark("b", "sum:avgt:size=10", 5_000_000, 500, 2500);
    benchmark("a", "sum:avgt:size=9000", 3000, 1500, 1500);
    benchmark("b", "sum:avgt:size=9000", 2000, 1000, 2000);
    benchmark("a", "max:avgt", 70_000, 3000);
    benchmark("b", "max:avgt", 70_000, 3000);
    benchmark("b", "min:avgt", 1, 3000);

    Golden.check("diff-benchmarks.txt", failure("a", "b"), project);
    assertThat(gate("a", "b").err())
        .contains("only one side has com.acme.Scan.min:avgt, which is left out");
    assertThat(changed(diff("a", "b"))).containsExactly("2: +100%", "1: -80%");
    assertThat(diff("a", "b").at("/own/0/benchmark").asText()).endsWith("size=9000");
    assertThat(changed(diff("--benchmark", "sum:size=10", "a", "b"))).containsExactly("1: -80%");
  }

  @Test
  void sidesWithNoBenchmarkInCommonCompareOnlyIfEachHasOne() throws IOException {
    benchmark("a", "bubble:avgt", 1000, 3000);
    benchmark("b", "quick:avgt", 2000, 3000);
    benchmark("both", "merge:avgt", 2000, 3000);
    benchmark("both", "quick:avgt", 2000, 3000);

    assertThat(hotline("diff", "a", "b").out()).startsWith("Faster by 50.0%");
    assertThat(hotline("diff", "a", "b").err()).contains("compared all the same");
    hotline("diff", "a", "both").assertFailed(1, "no benchmark in common", "--benchmark");
  }

  @Test
  void aReportHasTheCostOfAnOperation() throws IOException {
    project.record(run(600, 200).on("GC Thread#0").add(200).operations(400_000));
    record("bytes", new Recorded().of(Event.ALLOC, 1000).add(9, "a.B.c:1").operations(400));
    record("plain", run(600));

    JsonNode json = jsonReport().json();

    Golden.check("report-operations.txt", hotline("report").out(), project);
    assertThat(json.get("operations").asInt()).isEqualTo(400_000);
    assertThat(json.get("weightPerOperation").asDouble()).isEqualTo(2500);
    assertThat(json.at("/own/0/selfPerOperation").asDouble()).isEqualTo(1500);
    assertThat(json.at("/other/0/selfPerOperation").asDouble()).isEqualTo(500);
    assertThat(hotline("report", "bytes").out()).contains("allocated per operation: 22.5 B");
    assertThat(jsonReport("plain").out()).doesNotContain("PerOperation");
  }
}
