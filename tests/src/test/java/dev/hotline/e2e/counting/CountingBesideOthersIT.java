package dev.hotline.e2e.counting;

import static dev.hotline.e2e.counting.LineCounts.expectedIn;
import static dev.hotline.e2e.counting.LineCounts.reported;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counting where other code rewrites the same classes, or is itself being rewritten. */
class CountingBesideOthersIT {
  private static final List<String> STRICT = List.of("-Xverify:all", "-XX:TieredStopAtLevel=1");

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void jacocoKeepsItsCoverageAndItsProbesAreNotCounted() throws Exception {
    String jacoco =
        "-javaagent:" + BuildTools.classPath("org.jacoco.agent") + "=includes=Countable*";

    box.hotline(
            "run",
            "--count",
            "Countable*",
            "--",
            box.java(Jdks.target(), STRICT, jacoco, "Countable"))
        .succeeded();

    Path source = box.programs().resolve("Countable.java");
    List<String> lines = Files.readAllLines(source);
    Map<Integer, Long> expected = expectedIn(source);
    // On these lines a probe hides that the compiler, and not the author, wrote the code after it.
    expected.keySet().removeIf(n -> lines.get(n - 1).matches(".*(catch \\(.*}|new Runnable).*"));
    assertThat(reported(box.report(), "Countable.java")).containsAllEntriesOf(expected);
    assertThat(new String(Files.readAllBytes(box.file("jacoco.exec")), UTF_8))
        .contains("Countable");
  }

  /** Mockito retransforms the class that it mocks, with the application's own Byte Buddy. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mockitoMocksACountedClassWhoseRealCallsStillCount(boolean oursFirst) throws Exception {
    Path source =
        Files.writeString(
            box.file("Till.java"),
            """
            import org.mockito.Mockito;

            public final class Till {
              int total(int items) {
                int sum = 0; // Mockito gives its own code this line.
                for (int i = 0; i < items; i++) { // runs 9
                  sum += 10; // runs 7
                }
                return sum; // runs 2
              }

              public static void main(String[] args) {
                System.out.println(new Till().total(3)); // runs 1
                Till mock = Mockito.mock(Till.class); // runs 1
                Mockito.when(mock.total(5)).thenReturn(-1); // runs 1
                System.out.println(mock.total(5)); // runs 1
                System.out.println(new Till().total(4)); // runs 1
              }
            }
            """);
    String libraries =
        BuildTools.classPath("mockito-core", "byte-buddy-1", "byte-buddy-agent", "objenesis");
    BuildTools.jdkTool("javac", "-proc:none", "-cp", libraries, source);
    String ours = Sandbox.agent("count=Till");
    String theirs = "-javaagent:" + BuildTools.classPath("mockito-core");

    Result run =
        box.exec(
            Jdk.CURRENT.java(),
            STRICT,
            oursFirst ? List.of(ours, theirs) : List.of(theirs, ours),
            List.of("-cp", libraries + File.pathSeparator + ".", "Till"));

    assertThat(run.succeeded().out().lines()).containsExactly("30", "-1", "40");
    assertThat(reported(box.report(), "Till.java")).containsAllEntriesOf(expectedIn(source));
  }

  /** The rewriting itself then runs on counted classes, and loads more of them. */
  @Test
  void everyClassOfTheJvmCanBeCounted() throws Exception {
    box.hotline(
            "run",
            "--count",
            "*",
            "--format",
            "none",
            "--",
            box.java(Jdks.target(), STRICT, "Countable"))
        .succeeded();

    ParsedReport report = box.report();
    assertThat(reported(report, "Countable.java"))
        .containsAllEntriesOf(expectedIn(box.programs().resolve("Countable.java")));
    assertThat(reported(report, "java/util/ArrayList.java").values()).anyMatch(count -> count > 0);
  }
}
