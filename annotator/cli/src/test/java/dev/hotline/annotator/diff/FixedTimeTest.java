package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Sides that ran for the same time, with nothing to count their work. */
class FixedTimeTest extends Diffs {
  private static final String SOURCE =
      """
      class Parts {
        static long both(long x) {
          for (int i = 0; i < 5000; i++) {
            x = x * x + 1;
            x ^= x >>> 7;
          }
          for (int i = 0; i < 4999; i++) { x = x * x + 3; }
          x += helper(x, 300);
          return x;
        }
        static long helper(long x, int n) {
          return x / n;
        }
      }
      """;
  private static final String CLOCK = "static long end = System.nanoTime(); static long helper";

  private static String stub(String benchmark, String mode) {
    return "com.acme.jmh_generated.Parts_%s_jmhTest.%1$s_%s_jmhStub:100".formatted(benchmark, mode);
  }

  /** Takes the samples of the first loop, of the second, and of the helper. */
  private void parts(String name, String source, boolean underJmh, int... samples)
      throws IOException {
    Path classes = elsewhere.compile(elsewhere.write(name + "/Parts.java", source), name);
    String top = underJmh ? stub("both", "avgt") : "java.lang.Thread.run:1";
    for (int run = 0; run < 3; run++) {
      new Recorded()
          .classFile(classes, "Parts")
          .add(samples[0] / 2, top, "Parts.both(J)J:4")
          .add(samples[0] / 2, top, "Parts.both(J)J:5")
          .add(samples[1], top, "Parts.both(J)J:7")
          .add(samples[2], top, "Parts.both(J)J:8", "Parts.helper(JI)J:12")
          .writeTo(project.path(name));
    }
  }

  @Test
  void ofTwoEqualPartsTheEditedLoopIsTheOneThatChanged() throws IOException {
    for (boolean underJmh : new boolean[] {true, false}) {
      String slow = "slow" + underJmh;
      String fast = "fast" + underJmh;
      parts(slow, SOURCE, underJmh, 1500, 1500, 0);
      parts(fast, SOURCE.replace("5000", "1000"), underJmh, 500, 2500, 0);

      JsonNode diff = diff(slow, fast);

      assertThat(changed(diff)).containsExactlyInAnyOrder("4: -80%", "5: -80%");
      assertThat(percentOf(diff.get("program"))).isEqualTo("-40%");
      assertThat(diff.get("basis").asText()).isEqualTo("estimate");
      assertThat(gate(slow, fast).out()).contains("fixed time", "1.67 times the work", "passes");
      assertThat(gate(fast, slow).exit()).isEqualTo(3);
    }
  }

  @Test
  void theSameSamplesWithTheOtherPartEditedAreARegression() throws IOException {
    parts("a", SOURCE, true, 1500, 1500, 0);
    parts("b", SOURCE.replace("4999", "24995"), true, 500, 2500, 0);

    assertThat(changed(diff("a", "b"))).containsExactly("7: +400%");
  }

  @Test
  void anEditedCallExplainsItsUnchangedCallee() throws IOException {
    parts("a", SOURCE, true, 0, 1500, 1500);
    parts("b", SOURCE.replace("300", "60"), true, 0, 2500, 500);

    assertThat(changed(diff("a", "b"))).containsExactly("12: -80%");
  }

  @Test
  void anEditThatSlowsUnchangedCodeIsFoundByTheRest() throws IOException {
    parts("a", SOURCE, true, 1000, 1000, 1000);
    parts("b", SOURCE.replace("return x;", "return -x;"), true, 600, 1800, 600);

    assertThat(changed(diff("a", "b"))).containsExactly("7: +200%");
  }

  @Test
  void twoPartsWithNoEditProveNothingAndSaySo() throws IOException {
    String timed = SOURCE.replace("static long helper", CLOCK);
    parts("a", SOURCE, true, 1500, 1500, 0);
    parts("b", SOURCE, true, 500, 2500, 0);
    parts("clock-a", timed, false, 1500, 1500, 0);
    parts("clock-b", timed, false, 500, 2500, 0);

    Outcome text = gate("a", "b");

    assertThat(changed(diff("a", "b"))).isEmpty();
    assertThat(text.out()).startsWith("Cannot tell").contains("cannot judge", "Parts.java:7");
    assertThat(text.err()).contains("-prof hotline");
    assertThat(diff("clock-a", "clock-b").get("basis").asText()).isEqualTo("unknown");
  }

  @Test
  void oneLineThatFillsTheTimeProvesNothing() throws IOException {
    parts("a", SOURCE, true, 0, 3000, 0);
    parts("b", SOURCE.replace("4999", "9999"), true, 0, 3000, 0);

    assertThat(hotline("diff", "a", "b").out()).startsWith("Cannot tell");
  }

  @Test
  void fixedWorkOfLikeDurationStillHasItsRegression() throws IOException {
    parts("a", SOURCE, false, 1500, 1500, 0);
    parts("swapped", SOURCE, false, 500, 2500, 0);
    thrice("c", i -> run(1000, 1000, 1000));
    thrice("d", i -> run(1500, 500, 1000));

    assertThat(changed(diff("a", "swapped"))).contains("7: +67%");
    assertThat(changed(diff("c", "d"))).containsExactlyInAnyOrder("1: +50%", "2: -50%");
    assertThat(diff("c", "d").get("basis").asText()).isEqualTo("run");
  }

  @Test
  void eachBenchmarkOfJmhsCommandHasItsOwnWorkAndItsHostIsLeftOut() throws IOException {
    int[][] first = {{1000, 1000, 1000}, {200, 1400, 1400}};
    for (int side = 0; side < 2; side++) {
      Recorded one = new Recorded();
      Recorded other = new Recorded();
      Recorded shots = new Recorded();
      for (int line = 1; line <= 3; line++) {
        one.add(first[side][line - 1], stub("one", "thrpt"), "com.acme.Parts.one:" + line);
        other.add(1000, stub("other", "avgt"), "com.acme.Parts.other:1" + line);
        shots.add(500 * (1 + side), stub("shots", "ss"), "com.acme.Parts.shots:2" + line);
      }
      one.add(4000, "org.openjdk.jmh.runner.ForkedMain.main:1", "java.lang.Class.forName:5");
      Recorded host = new Recorded().add(300 + 900 * side, "org.openjdk.jmh.Main.main:1");
      for (Recorded jvm : new Recorded[] {host, one, other, shots}) {
        record("p" + side, jvm);
      }
    }

    JsonNode diff = diff("p0", "p1");

    assertThat(diff.get("benchmarks").valueStream())
        .map(it -> it.get("benchmark").asText() + " " + percentOf(it.get("program")))
        .containsExactly(
            "com.acme.Parts.shots:ss +100%",
            "com.acme.Parts.one:thrpt -29%", "com.acme.Parts.other:avgt +0%");
    assertThat(changed(diff)).containsExactly("21: +100%", "22: +100%", "23: +100%", "1: -86%");
  }

  @Test
  void startingAndShuttingDownDoNotOutvoteTheWork() throws IOException {
    int[][] sides = {{100, 100, 100}, {20, 140, 140}};
    for (int[] lines : sides) {
      Recorded run = new Recorded();
      for (int second = 0; second <= 11; second++) {
        run.atMillis(1000L * second);
        for (int line = 1; line <= 3; line++) {
          if (second == 0 || second == 11) {
            run.add(second == 0 ? 300 : 100, "com.acme.Store.file" + line + ":1" + line);
          } else {
            run.add(lines[line - 1], "com.acme.Scan.step" + line + ":" + line);
          }
        }
      }
      record("p" + lines[0], run);
    }

    assertThat(changed(diff("p100", "p20"))).containsExactly("1: -86%");
  }

  private static Recorded served(int millis, int network, int... lines) {
    return run(lines).add(network, "sun.nio.ch.SocketChannelImpl.write:5").atMillis(millis);
  }

  @Test
  void aServerUnderClosedLoopLoadHasNoRegressionInItsUnchangedLines() throws IOException {
    thrice("a", i -> served(9000 + 400 * i, 1000, 2000, 1000, 1000));
    thrice("b", i -> served(9900 - 300 * i, 1400, 280, 1400, 1400));

    assertThat(changed(diff("a", "b"))).containsExactly("1: -90%");
    assertThat(hotline("diff", "a", "b").out()).startsWith("Faster by 36").contains("server");
  }

  @Test
  void aServerAtAFixedRateIsComparedByRun() throws IOException {
    UnaryOperator<Recorded> attached = it -> it.fact(Fact.SETTLED_NANOS, 0);
    thrice("a", i -> attached.apply(served(9000, 500, 1000, 500)));
    thrice("b", i -> attached.apply(served(9000, 500, 2000, 500)));
    thrice("one", i -> attached.apply(run(1000).atMillis(9000)));
    thrice("doubled", i -> attached.apply(run(2000).atMillis(9000)));

    assertThat(changed(diff("a", "b"))).containsExactly("1: +100%");
    assertThat(diff("a", "b").get("basis").asText()).isEqualTo("run");
    assertThat(changed(diff("one", "doubled"))).containsExactly("1: +100%");
  }

  @Test
  void aLongerAttachIsMoreWorkAndNoRegression() throws IOException {
    thrice("a", i -> run(1000, 500).fact(Fact.SETTLED_NANOS, 0).atMillis(10_000));
    thrice("b", i -> run(3000, 1500).fact(Fact.SETTLED_NANOS, 0).atMillis(30_000));

    assertThat(gate("a", "b").out()).startsWith("No significant change").contains("3.00 times");
  }

  @Test
  void aWindowOfFixedWorkIsAFixedTime() throws IOException {
    thrice("a", i -> run(1000, 1000, 1000).atMillis(9000).add(10, "com.acme.Scan.end:9"));
    thrice("b", i -> run(200, 1400, 1400).atMillis(6000).add(10, "com.acme.Scan.end:9"));

    assertThat(changed(diff("--to", "3s", "a", "b"))).containsExactly("1: -86%");
  }
}
