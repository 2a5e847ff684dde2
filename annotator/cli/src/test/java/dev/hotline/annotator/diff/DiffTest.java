package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest extends Diffs {
  private static List<String> flagged(JsonNode diff) {
    return diff.get("lines")
        .valueStream()
        .filter(line -> line.get("significant").asBoolean())
        .map(line -> line.get("line") + ": " + line.get("before") + " to " + line.get("after"))
        .toList();
  }

  @Test
  void timeInTheKernelVariesAsItsFewTicksDo() throws IOException {
    Frame line = new Frame(new Method("com.acme.Scan", "read", "()V"), 0, 9, FrameKind.C2);
    for (int samples : List.of(40, 100)) {
      Recorded run = run(20_000, samples).fact(Fact.TICK_NANOS, 4_000_000);
      record("p" + samples, run.add(samples, Marks.KERNEL, line));
    }

    assertThat(flagged(diff("p40", "p100"))).singleElement().asString().startsWith("2: ");
  }

  @Test
  void views() throws IOException {
    project.write("com/acme/Scan.java", "sum += a[i];\nsum %= prime;\nlog(sum);\n");
    thrice("a", i -> run(590 + 10 * i, 200, 200).on("GC Thread#0").add(10));
    thrice("b", i -> run(620 - 10 * i, 400, 190).on("GC Thread#0").add(90));

    Golden.check("diff.txt", hotline("diff", "a", "b").out(), project);
    Golden.check("diff.json", hotline("diff", "--format", "json", "a", "b").out(), project);
    Golden.check(
        "diff.md",
        hotline("diff", "--format", "markdown", "--fail-above", "50", "a", "b").out(),
        project);
  }

  @Test
  void ownLinesLeadWithTheirLibraryTimeAndTheJitIsLeftOut() throws IOException {
    String line = "com.acme.Shop.price:7";
    for (int regex : List.of(100, 600)) {
      thrice(
          "p" + regex,
          i ->
              run(1000)
                  .add(regex, line, "java.util.regex.Pattern.compile:90")
                  .add(regex, line, "java.util.regex.Matcher.find:40")
                  .on("C2 CompilerThread0")
                  .add(5 * regex));
    }

    String text = hotline("diff", "p600", "p100").out();

    assertThat(text.lines().findFirst().orElseThrow())
        .startsWith("Faster by 45.5%: CPU time per run went from 2.2 s to 1.2 s")
        .endsWith("most of all at Shop.java:7.");
    assertThat(text).doesNotContain("Pattern", "Matcher", "  JIT");
    assertThat(changed(diff("p600", "p100"))).containsExactly("7: -83%");
    assertThat(flagged(diff("p600", "p100"))).hasSize(2);
    assertThat(diff("p600", "p100").at("/total/before").asInt()).isEqualTo(5200);
    assertThat(hotline("diff", "--charge-to", "java.*", "p600", "p100").out())
        .contains("Lines that changed", "Pattern.java:90");
  }

  @Test
  void costsArePerRunAndAShareThatFellIsNoChange() throws IOException {
    thrice("a", i -> run(400, 400, 200));
    record("b", run(400, 400, 1000), run(400, 400, 1000));

    assertThat(flagged(diff("a", "b"))).containsExactly("3: 200 to 1000");
  }

  @Test
  void aChangeWithinTheVariationBetweenRunsIsNotSignificant() throws IOException {
    record("steady", run(1000, 600), run(1000, 600), run(1000, 600));
    record("slower", run(1000, 1000), run(1000, 1000), run(1000, 1000));
    record("erratic", run(1000, 400), run(1000, 2000), run(1000, 600));

    assertThat(flagged(diff("steady", "slower"))).containsExactly("2: 600 to 1000");
    assertThat(flagged(diff("steady", "erratic"))).isEmpty();
  }

  @Test
  void differentIntervalsAreComparedAsTime() throws IOException {
    thrice("a", i -> run(1000, 1000));
    thrice("b", i -> run(200, 400).fact(Fact.INTERVAL_NANOS, 5_000_000));

    JsonNode diff = diff("a", "b");

    assertThat(diff.get("unit").asText()).isEqualTo("nanoseconds");
    assertThat(flagged(diff)).containsExactly("2: 1000000000 to 2000000000");
  }

  @ParameterizedTest
  @CsvSource({"poll, cpu", "jfr, jdk.ExecutionSample"})
  void fewerThreadsThatWaitForACoreAreNoSpeedUp(String engine, String event) throws IOException {
    UnaryOperator<Recorded> byRounds =
        it -> it.fact(Fact.ENGINE, engine).fact(Fact.EVENT, event).cpuMillis(2000);
    thrice("crowded", i -> byRounds.apply(run(4000, 4000)));
    thrice("few", i -> byRounds.apply(run(1000, 1000)));
    thrice("slower", i -> byRounds.apply(run(1000, 2000)).cpuMillis(3000));

    assertThat(flagged(diff("crowded", "few"))).isEmpty();
    assertThat(flagged(diff("crowded", "slower"))).containsExactly("2: 1000000000 to 2000000000");
  }

  @ParameterizedTest
  @CsvSource({"poll, cpu", "jfr, jdk.ExecutionSample"})
  void recordingsByRoundsAreSummedByTheirTime(String engine, String event) throws IOException {
    for (int samples : List.of(4000, 1000)) {
      Recorded run = new Recorded().fact(Fact.ENGINE, engine).fact(Fact.EVENT, event);
      run.cpuMillis(1000).add(samples, "A.f:" + samples).writeTo(project.path("p"));
    }

    assertThat(hotline("report", "p").out())
        .containsPattern("50.0%.*A.java:4000")
        .containsPattern("50.0%.*A.java:1000");
  }

  @Test
  void anEngineThatMissesSamplesIsNoSpeedUp() throws IOException {
    thrice("a", i -> run(1000, 1000));
    thrice("b", i -> run(700, 700).fact(Fact.ENGINE, "jfr"));

    JsonNode diff = diff("a", "b");

    assertThat(flagged(diff)).isEmpty();
    assertThat(diff.get("warnings").toString()).contains("cpu-clock at 1 ms and jfr at 1 ms");
  }

  @Test
  void withOneRunASideTheVariationIsSaidToBeUnknown() throws IOException {
    record("a", run(500, 500));
    record("b", run(500, 1000));

    Outcome text = hotline("diff", "a", "b");

    assertThat(text.out()).contains("variation between runs is unknown");
    assertThat(text.err()).contains("--repeat");
    assertThat(diff("a", "b").get("variationKnown").asBoolean()).isFalse();
    assertThat(flagged(diff("a", "b"))).containsExactly("2: 500 to 1000");
  }

  @Test
  void aSmallChangeOfEverythingMayBeDriftUnlessTheSidesTookTurns() throws IOException {
    thrice("a", i -> run(5000, 5000).fact(Fact.START_MILLIS, 10 + 20 * i));
    thrice("later", i -> run(5450, 5450).fact(Fact.START_MILLIS, 100 + 20 * i));
    thrice("between", i -> run(5450, 5450).fact(Fact.START_MILLIS, 20 + 20 * i));

    assertThat(hotline("diff", "a", "later").out())
        .startsWith("No significant change")
        .contains("(+9.0% ", "speed can drift");
    assertThat(hotline("diff", "a", "between").out()).startsWith("Slower by 9.0%");
  }

  @Test
  void theJvmsOfARunAreSummedAndFilesAreRunsOfTheirOwn() throws IOException {
    record("forks", run(100), run(110));
    record("forks", run(500), run(500));
    record("all/one.hotline", run(600));
    record("all/two.hotline", run(620));
    run(640).writeTo(project.path("all/attached.hotline"));

    assertThat(diff("forks", "all").at("/before/runs")).hasToString("[600,610]");
    assertThat(diff("forks", "all").at("/after/runs")).hasToString("[640,600,620]");
    assertThat(diff("forks", "all/one.hotline,all/two.hotline").at("/after/runs"))
        .hasToString("[600,620]");
  }

  @Test
  void aRunThatWasCutShortIsLeftOut() throws IOException {
    thrice("a", i -> run(600));
    record("b", run(600), run(7).killed(), run(9).fact(Fact.CUT_SHORT, "exited with 1"));

    JsonNode diff = diff("a", "b");

    assertThat(diff.at("/after/runs")).hasToString("[600]");
    assertThat(diff.get("warnings").toString()).contains("run 3 of b exited with 1");
  }

  @Test
  void aSideWhoseOnlyRunFailedIsComparedWithAWarning() throws IOException {
    thrice("a", i -> run(600));
    record("b", run(300).fact(Fact.CUT_SHORT, "exited with 1"));

    assertThat(diff("a", "b").get("warnings").toString())
        .contains("run 1 of b exited with 1, so it may have done less work");
  }

  @Test
  void aThresholdHidesOnlyWhatIsBelowItOnBothSides() throws IOException {
    thrice("a", i -> run(900, 10, 10));
    thrice("b", i -> run(900, 300, 12));

    assertThat(diff("-t", "5", "a", "b").get("lines").findValuesAsText("line"))
        .containsExactly("2", "1");
    assertThat(flagged(diff("-e", "step2", "a", "b"))).isEmpty();
  }

  private static Recorded weighed(Event event, int count, long first, long second) {
    WindowBuilder window = new WindowBuilder(0);
    for (int i = 0; i < 2 * count; i++) {
      Frame[] stack = {new Frame(new Method("a.B", "c", "()V"), -1, 1 + i % 2, FrameKind.JAVA)};
      window.accept(0, event, "main", stack, i % 2 == 0 ? first : second, Sum.NONE);
    }
    return new Recorded().fact(Fact.EVENT, event).block(window.build());
  }

  @Test
  void allocationIsComparedInBytesWithTheErrorOfItsSamples() throws IOException {
    thrice("a", i -> weighed(Event.ALLOC, 100, 1000, 1000));
    thrice("b", i -> weighed(Event.ALLOC, 100, 1000, 3000));
    record("few", weighed(Event.ALLOC, 1, 100_000, 100_000));
    record("fewer", weighed(Event.ALLOC, 1, 100_000, 300_000));

    assertThat(diff("a", "b").get("unit").asText()).isEqualTo("bytes");
    assertThat(flagged(diff("a", "b"))).containsExactly("2: 100000 to 300000");
    assertThat(flagged(diff("few", "fewer"))).isEmpty();
  }

  @Test
  void waitsThatAreAllGoneAreAResult() throws IOException {
    thrice("a", i -> weighed(Event.LOCK, 100, 5000, 1000));
    thrice("b", i -> weighed(Event.LOCK, 0, 0, 0));

    assertThat(flagged(diff("a", "b"))).containsExactly("1: 500000 to 0", "2: 100000 to 0");
  }

  @Test
  void badInput() throws IOException {
    record("a", run(600));
    record("bytes", weighed(Event.ALLOC, 10, 1000, 1000));
    record("cycles", run(600).fact(Fact.INTERVAL_NANOS, 0).fact(Fact.EVENT_COUNT, 100_000));

    hotline("diff", "a", "bytes").assertFailed(1, "cpu", "alloc", "do not compare");
    hotline("diff", "a").assertFailed(2, "two profiles");
    hotline("diff", "a", "a", "a").assertFailed(2, "directory");
    hotline("diff", "a", "nowhere").assertFailed(1, "nowhere");
    hotline("diff", "--thread", "none", "a", "a").assertFailed(1, "--thread");
    assertThat(flagged(diff("a", "cycles"))).isEmpty();
  }
}
