package dev.hotline.e2e.counting;

import static dev.hotline.e2e.counting.LineCounts.expectedIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountsIT {
  private static final String SUM_SEEMS_ENDLESS =
      "on JDK 11 sum is not seen to return, so its class is left alone";
  private static final Path EXAMPLES = Sandbox.CHECKOUT.resolve("examples");

  @RegisterExtension final Sandbox box = new Sandbox();

  private Map<Integer, Long> executions(String file) throws Exception {
    return LineCounts.reported(box.report(), file);
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 17, 25})
  @Smoke
  void everyLineHasTheCountInItsComment(int feature) throws Exception {
    box.hotline("run", "--count", "Countable*", "--", box.java(Jdks.of(feature), "Countable"))
        .succeeded();
    assertThat(executions("Countable.java"))
        .containsAllEntriesOf(expectedIn(box.programs().resolve("Countable.java")));
    assertThat(box.report().warnings()).anyMatch(warning -> warning.contains("counting slows"));
  }

  @Test
  void recordsAndPatternSwitchesOfASourceLaunchAreCounted() throws Exception {
    Path source =
        Files.writeString(
            box.file("Shapes.java"),
            """
            public class Shapes {
              record Range(int from, int to) {
                Range {
                  if (from > to) { // runs 5
                    throw new IllegalArgumentException(); // runs 2
                  }
                }
                int size() {
                  return switch (to - from) { // runs 3
                    case 0 -> Math.abs(from); // runs 1
                    default -> to - from; // runs 2
                  };
                }
              }
              static int kind(Object o) {
                return switch (o) { // runs 5
                  case Integer i when i > 3 -> Math.abs(i); // runs 5
                  case Integer i when i > 1 -> Math.abs(i); // runs 4
                  default -> 0; // runs 2
                };
              }
              public static void main(String[] args) {
                for (int i = 0; i < 5; i++) { // runs 6
                  kind(i);
                  try {
                    Range range = new Range(i, 2); // runs 5
                    System.out.println(range + " " + range.size()); // runs 3
                  } catch (IllegalArgumentException e) {
                    System.out.println("none"); // runs 2
                  }
                }
              }
            }
            """);
    box.hotline("run", "--count", "Shapes*", "--", box.java(Jdks.of(25), source)).succeeded();
    assertThat(executions("Shapes.java")).containsAllEntriesOf(expectedIn(source));
  }

  @Test
  void virtualThreadsAreCountedAcrossTheirCarriers() throws Exception {
    box.hotline("run", "--count", "Tallied*", "--", box.java(Jdks.of(25), "Tallied", "virtual"))
        .succeeded();
    assertThat(executions("Tallied.java")).containsEntry(box.lineOf("Tallied", "yielded"), 60_000L);
  }

  @Test
  void countsPass32Bits() throws Exception {
    long times = (1L << 32) + 5;
    box.hotline(
            "run", "--count", "Tallied*", "--", box.java(Jdks.target(), "Tallied", "long", times))
        .succeeded();
    assertThat(executions("Tallied.java")).containsEntry(box.lineOf("Tallied", "summed"), times);
  }

  @OnEachJdk
  void allOfJavacVerifiesWithProbes(int feature) throws Exception {
    Result run =
        box.hotline(
            "run",
            "--count",
            "com.sun.tools.javac.*",
            "--interval",
            "10ms",
            "--format",
            "none",
            "--",
            Jdks.of(feature).java(),
            "-Xverify:all",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Sandbox.CHECKOUT.resolve("benchmarks/workloads/target/classes"),
            "Compile",
            1);
    assertThat(run.succeeded().out()).startsWith("rounds=1");
    // It parses each of its hundred sources once.
    assertThat(box.report().rows("counted"))
        .filteredOn(row -> row.get("method").asText().endsWith("JavacParser.parseCompilationUnit"))
        .extracting(row -> row.get("invocations").asLong())
        .containsExactly(100L);
  }

  @Test
  void theFewClassesThatCountersNeedAreRefusedByName() throws Exception {
    box.hotline(
            "run",
            "--count",
            "java.lang.Thread*,java.lang.StringBuilder",
            "--",
            box.java(Jdks.target(), "Countable"))
        .succeeded();
    assertThat(box.report().rows("uncounted"))
        .filteredOn(row -> row.get("reason").asText().contains("counters themselves"))
        .extracting(row -> row.get("name").asText())
        .contains("java.lang.Thread", "java.lang.ThreadLocal");
    assertThat(executions("java/lang/ThreadGroup.java").values()).anyMatch(count -> count > 0);
  }

  @Test
  void aPatternThatMatchesNothingIsAWarning() throws Exception {
    Result run =
        box.hotline("run", "--count", "com.absent.*", "--", box.java(Jdks.target(), "Split", 300));
    assertThat(run.succeeded().err()).contains("--count com.absent.* matched no class");
  }

  @Test
  void byteBuddyIsLoadedOnlyToCount() throws Exception {
    List<String> program = box.java(Jdks.target(), "-Xlog:class+load", "Split", 100);
    assertThat(box.hotline("run", "--", program).succeeded().out()).doesNotContain("bytebuddy");
    assertThat(box.hotline("run", "--count", "Split", "--", program).succeeded().out())
        .contains("dev.hotline.shaded.bytebuddy")
        .doesNotContain(" net.bytebuddy");
  }

  @Test
  void onlyHotMethodsAreCountedAndFromWhenTheyWereFound() throws Exception {
    assumeTrue(Jdks.target().feature() >= 17, SUM_SEEMS_ENDLESS);
    Running run =
        box.start(
            box.hotlineCommand(
                "run", "--count", "hot", "--", box.java(Jdks.target(), "Tallied", "serve")));
    run.awaitOutput("serving").await("counts", this::hasCounts).finish().succeeded();
    List<JsonNode> counted = box.report().rows("counted");
    assertThat(counted)
        .extracting(row -> row.get("method").asText())
        .contains("Tallied$Work.sum")
        .doesNotContain("Tallied$Work.yielding", "Tallied.awaitRounds");
    assertThat(counted).allMatch(row -> row.get("sinceNanos").asLong() > 0);
    assertThat(box.hotline("report").succeeded().out()).contains("counted from");
  }

  private boolean hasCounts() throws IOException {
    return ProfileBlocks.in(box.file("profile.hotline")).all(Counts.class).stream()
        .flatMap(counts -> counts.methods().stream())
        .anyMatch(method -> method.method().name().equals("sum") && method.invocations() > 0);
  }

  @OnEachJdk
  void anAttachSparesARunningLoopAndGivesTheBytecodeBack(int feature) throws Exception {
    assumeTrue(feature >= 17, SUM_SEEMS_ENDLESS);
    Running target =
        box.start(box.java(Jdks.of(feature), "-Xlog:class+load:file=loaded", "Tallied", "serve"))
            .awaitOutput("serving");
    Running attach =
        box.start(
            box.hotlineCommand("attach", target.pid(), "--duration", "1h", "--count", "Tallied$*"));
    attach.awaitError("recording " + target.pid()).await("counts", this::hasCounts);
    target.type("\n").awaitOutput("counting");
    attach.signal("TERM").finish().succeeded();
    target.type("\n").awaitOutput("still");

    assertThat(executions("Tallied.java").get(box.lineOf("Tallied", "summed"))).isPositive();
    assertThat(box.report().rows("uncounted"))
        .extracting(row -> row.get("name").asText())
        .containsExactly("Tallied$Endless");
    target.finish().succeeded();
  }

  @Test
  void theQuadraticExampleShowsItsLoopAndTheTimeForEachPass() throws Exception {
    List<String> program =
        List.of(
            "" + Jdk.CURRENT.java(),
            "-cp",
            "" + EXAMPLES.resolve("target/classes"),
            "Quadratic",
            "20000");
    box.hotline("run", "--count", "Quadratic*", "-o", "counts.hotline", "--", program).succeeded();
    box.hotline("run", "--", program).succeeded();
    JsonNode hottest =
        box.report("--counts-from", "counts.hotline").rows("lines").stream()
            .filter(row -> row.get("method").asText().equals("Quadratic.isKnown"))
            .findFirst()
            .orElseThrow();
    assertThat(hottest.get("executions").asLong()).isGreaterThan(20_000L * 20_000 / 4);
    assertThat(hottest.get("nanosPerExecution").asDouble()).isPositive();
  }
}
