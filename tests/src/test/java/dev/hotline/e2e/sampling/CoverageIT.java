package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples add up to the CPU time, and each piece of work gets its share. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class CoverageIT {
  private static final Path CLASSES =
      Sandbox.CHECKOUT.resolve("benchmarks/workloads/target/classes");

  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void copyProgram() throws Exception {
    Host.assumeInstalled("cc");
    for (String name : List.of("Unseen.class", "Unseen$Plugin.class")) {
      Files.copy(CLASSES.resolve(name), box.programs().resolve(name));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "threads, cpu-clock, 17, 1000",
    "threads, ctimer, 25, 2000",
    "periodic, cpu-clock, 25, 400",
    "hook, cpu-clock, 17, 1000",
    "hook, ctimer, 25, 1500"
  })
  void equalWorkGetsEqualShares(String mode, String engine, int feature, int rounds)
      throws Exception {
    assertEqualShares(record(engine, Jdks.of(feature), "Unseen", mode, rounds));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-clock", "ctimer"})
  void anOrdinaryUserGetsTheKernelsTimeOnTheCallingLine(String engine) throws Exception {
    box.dropRoot();

    ParsedReport report = record(engine, Jdks.target(), "Unseen", "kernel", 2000);

    // Four samples of the kernel's time may come of one tick.
    long ticks = engine.equals("ctimer") ? 1 : 4;
    long first = report.total("Unseen.first") / ticks;
    ParsedReport.assertShare(first, first + report.total("Unseen.second") / ticks, 0.5);
  }

  @Test
  void workInStepWithTheTickIsRightOrNotRanked() throws Exception {
    ParsedReport report = record("ctimer", Jdks.target(), "Unseen", "periodic", 1000);

    long first = report.total("Unseen.first");
    long both = first + report.total("Unseen.second");
    assertThat((double) Math.abs(2 * first - both)).isLessThanOrEqualTo(4 * Math.sqrt(both) + 4);
    long withheld = other(report, "In step with the tick");
    assertThat(both + withheld).isGreaterThan(report.samples() / 3);
    assertThat(report.warnings().stream().anyMatch(it -> it.contains("in step")))
        .isEqualTo(100 * withheld > report.samples());
  }

  @ParameterizedTest
  @CsvSource({
    "21, -XX:+UseG1GC",
    "25, -XX:+UseG1GC",
    "25, -XX:-UseCompressedOops",
    "25, -XX:+UseCompactObjectHeaders"
  })
  void virtualThreadHasItsCallersAndItsName(int feature, String flag) throws Exception {
    ParsedReport report =
        record(Host.bestEngine(), Jdks.of(feature), flag, "Unseen", "virtual", 800);

    assertEqualShares(report);
    ParsedReport named = box.report("--thread", "request-\u03b1");
    assertThat(named.total("Unseen.first")).isEqualTo(report.total("Unseen.first"));
    assertThat(named.total("Unseen.second")).isZero();
  }

  @OnEachJdk
  void hiddenClassIsInItsSourceFile(int feature) throws Exception {
    ParsedReport report = record(Host.bestEngine(), Jdks.of(feature), "Unseen", "hidden", 800);

    assertEqualShares(report);
    assertThat(report.total("Unseen$Plugin.run")).isGreaterThan(report.total("Unseen.first"));
    assertThat(report.rows("lines"))
        .map(row -> row.required("file").asText())
        .filteredOn(file -> file.contains("Unseen") || file.contains("0x"))
        .containsOnly("Unseen.java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu-clock", "ctimer"})
  void noSystemCallFails(String engine) throws Exception {
    Files.writeString(
        box.file("Sleeps.java"),
        """
        import java.lang.foreign.*;

        void main() throws Throwable {
          var linker = Linker.nativeLinker();
          var usleep = linker.downcallHandle(
              linker.defaultLookup().findOrThrow("usleep"),
              FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
          int failed = 0;
          for (int i = 0; i < 30_000; i++) {
            failed -= (int) usleep.invokeExact(1);
          }
          System.exit(Math.min(failed, 100));
        }""");

    record(engine, Jdks.of(25), "Sleeps.java");
  }

  @OnEachJdk
  void fewStacksOfACompilerAreBrokenAndItsSamplesAddUp(int feature) throws Exception {
    record(Host.bestEngine(), Jdks.of(feature), "-cp", CLASSES, "Compile", 1);

    List<String> stacks =
        box.hotline("export", "--raw", "--format", "collapsed").succeeded().out().lines().toList();
    long all = samples(stacks, stack -> stack.contains("com.sun.tools.javac."));
    long broken = samples(stacks, stack -> stack.matches("(?!Compile.main).*tools.javac.*"));
    assertThat(all).isGreaterThan(200);
    assertThat((double) broken)
        .isLessThan(0.005 * (double) all + 4 * Math.sqrt(0.005 * (double) all) + 8);
    assertThat(samples(stacks, stack -> stack.matches("\\[callers unknown].*tools.javac.*")))
        .isGreaterThanOrEqualTo(broken * 3 / 4);
  }

  @Test
  void jdkWithoutLinesKeepsItsMethods() throws Exception {
    Result linked =
        box.exec(
            Jdks.target().tool("jlink"),
            List.of("--add-modules", "java.base", "--strip-java-debug-attributes"),
            List.of("--output", "image"));
    assumeTrue(linked.exit() == 0, "this JDK cannot link an image");
    Files.writeString(
        box.file("Powers.java"),
        "class Powers { public static void main(String[] args) {"
            + " java.math.BigInteger.valueOf(3).pow(3_000_000).toString(); } }");
    box.exec(Jdks.target().tool("javac"), "Powers.java").succeeded();

    box.hotline("run", "--", "image/bin/java", "-cp", ".", "Powers").succeeded();

    ParsedReport report = box.report();
    assertThat(report.total("java.math.BigInteger.toString"))
        .isGreaterThan(report.total("Powers.main") / 2);
    assertThat(report.self("Powers.main")).isLessThan(report.total("Powers.main") / 10);
  }

  @Test
  void flightRecorderSamplesStandForTheirOwnPeriods() throws Exception {
    String settings = "jdk.CPUTimeSample#enabled=true,jdk.CPUTimeSample#throttle=1ms";
    box.exec(
            box.java(
                Jdks.of(25), "-XX:StartFlightRecording:filename=a.jfr," + settings, "Split", 1500))
        .succeeded();
    // The periods are whole milliseconds, so this rate is never theirs.
    box.hotline("run", "--interval", "2500us", "--", box.java(Jdks.of(25), "Unseen", "hook", 100))
        .succeeded();

    // A sum of recordings at different rates is in nanoseconds.
    long nanos = box.report("a.jfr", "profile.hotline").total("Split.spend");

    assertThat(nanos / 1e9).isCloseTo(1.5, within(1.5 * 4 / Math.sqrt(150)));
  }

  @Test
  void attachEndsAtItsDurationThoughItHasAWarmUp() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "requests");

    box.hotline("attach", target.pid(), "--recompile", "--duration", "4s").succeeded();

    // What is left of the recording is the duration less the warm-up, which the facts tell apart.
    ProfileBlocks recorded = ProfileBlocks.in(box.file("profile.hotline"));
    long began = recorded.all(Run.class).get(0).number(Fact.START_MILLIS);
    assertThat(recorded.facts().number(Fact.START_MILLIS)).isGreaterThan(began);
    assertThat(box.report().recording().required("elapsedNanos").asLong())
        .isLessThan(4_000_000_000L);
  }

  private ParsedReport record(String engine, Jdk jdk, Object... words) throws Exception {
    Host.assumeAllows(engine);
    box.hotline("run", "--format", "none", "--engine", engine, "--", box.java(jdk, words))
        .succeeded();
    ParsedReport report = box.report("--raw").whole();
    // A thread may end a few samples ahead or behind, and a few are lost while others are written.
    assertThat(report.json().required("coverage").asDouble())
        .isCloseTo(1, within(0.03 + (8.0 + (double) report.lost()) / (double) report.samples()));
    return report;
  }

  private static void assertEqualShares(ParsedReport report) {
    long first = report.total("Unseen.first");
    ParsedReport.assertShare(first, first + report.total("Unseen.second"), 0.5);
  }

  private static long other(ParsedReport report, String name) {
    return report.rows("other").stream()
        .filter(row -> row.required("name").asText().equals(name))
        .mapToLong(row -> row.required("self").asLong())
        .sum();
  }

  private static long samples(List<String> stacks, Predicate<String> test) {
    return stacks.stream()
        .filter(test)
        .mapToLong(stack -> Long.parseLong(stack.substring(stack.lastIndexOf(' ') + 1)))
        .sum();
  }
}
