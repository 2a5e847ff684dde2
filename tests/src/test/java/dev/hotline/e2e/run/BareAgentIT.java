package dev.hotline.e2e.run;

import static dev.hotline.e2e.harness.Sandbox.agent;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -javaagent} with no {@code hotline run} around it. */
@Smoke
class BareAgentIT {
  // Without it, JDK 24 and later add a warning of their own.
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void agentPathNamesAJarThatRecordsUnderTheProcessIdWithOneMessage() throws Exception {
    String jar = box.hotline("agent-path").succeeded().out().strip();
    String flag = "-javaagent:" + jar + "=output=%p,,%%.hotline,interval=2ms";
    Running running = box.start(box.java(Jdk.CURRENT, NATIVE_ACCESS, flag, "Split", 300));

    Result run = running.finish().succeeded();

    String name = running.pid() + ",%.hotline";
    ParsedReport report = box.report(name).whole();
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .isEqualTo(
            "hotline: %d samples from %s are in %s%n", report.samples(), Host.bestEngine(), name);
    assertThat(report.recording().required("intervalNanos").asLong()).isEqualTo(2_000_000);
    assertThat(report.total("Split.main")).isPositive();
  }

  @Test
  void earlierProfileBecomesTheOld() throws Exception {
    box.exec(box.java(Jdks.target(), agent(""), "Echo", 0)).succeeded();
    byte[] first = Files.readAllBytes(box.file("profile.hotline"));

    box.exec(box.java(Jdks.target(), agent(""), "Split", 100)).succeeded();

    assertThat(box.file("profile.hotline.old")).hasBinaryContent(first);
    assertThat(box.report().whole().recording().required("mainClass").asText()).isEqualTo("Split");
  }

  @Test
  void flagsForAProfileRecordEachJvmThatGetsThemInSilence() throws Exception {
    String name = "a b,c 'd' \"e\" \\n #f %p.hotline";
    Files.writeString(
        box.file("flags"), box.hotline("agent-path", "--flags-for", name).succeeded().out());

    for (int feature : Jdks.each().toArray()) {
      assertThat(box.exec(box.java(Jdks.of(feature), "@flags", "Split", 200)).succeeded().err())
          .isEmpty();
    }

    ParsedReport report = box.report(name).whole();
    assertThat(report.total("Split.main")).isPositive();
    assertThat(report.rows("recordings")).hasSize((int) Jdks.each().count());
  }

  @ParameterizedTest
  @CsvSource({
    "colour=red, 2, unknown agent option 'colour'",
    "interval, 2, interval needs a value",
    "output=absent/p.hotline, 1, there is no directory",
    "output=../programs/Echo.java, 1, is not a Hotline profile"
  })
  void wrongOptionOrOutputStopsTheJvmAtOnce(String options, int exit, String cause)
      throws Exception {
    Result run = box.exec(box.java(Jdks.target(), agent(options), "Echo", 0));

    assertThat(run.refusal(exit)).contains(cause);
    assertThat(box.file("")).isEmptyDirectory();
  }

  @Test
  void jdk8GetsOneLineAndRunsOn() throws Exception {
    Result run = box.exec(box.java(Jdks.of(8), agent(""), "Echo", 5)).exited(5);

    assertThat(run.out()).startsWith("5\n");
    assertThat(run.err()).matches("hotline: the agent needs JDK 11 or later.*\nto stderr\n");
    assertThat(box.file("")).isEmptyDirectory();
  }

  @Test
  void programThatEndsWithinTheDelayLeavesNoFile() throws Exception {
    Result run = box.exec(box.java(Jdks.target(), agent("delay=1h"), "Split", 0));

    assertThat(run.refusal(0)).contains("within the delay");
    assertThat(box.file("")).isEmptyDirectory();
  }

  @Test
  void securityManagerThatDeniesTheAgentLeavesTheProgramToRun() throws Exception {
    Result run = box.exec(box.java(Jdks.of(17), "-Djava.security.manager", agent(""), "Split", 0));

    assertThat(run.succeeded().err()).contains("access denied", "runs without being profiled");
  }

  @Test
  void secondAgentStandsBack() throws Exception {
    Result run = box.exec(box.java(Jdks.target(), agent(""), agent("output=second"), "Split", 100));

    assertThat(run.succeeded().messages()).first().asString().contains("given twice");
    assertThat(box.file("").toFile().list()).containsOnly("profile.hotline");
    assertThat(box.report().whole().total("Split.main")).isPositive();
  }

  @Test
  void fullDiskStopsTheRecordingAndNotTheProgram() throws Exception {
    List<String> java = box.java(Jdks.target(), "-XX:-UsePerfData", agent("engine=timer"));

    Result run = box.exec(box.under("-f 2"), java, "Ending", "exit").exited(3);

    assertThat(run.err()).hasLineCount(1).contains("stopped: ", "the program runs on");
  }

  @Test
  void runThatHasEndedLeavesItsStragglersAlone() throws Exception {
    Result run =
        box.exec(box.java(Jdks.target(), agent("append,output=gone"), "Echo", 5)).exited(5);

    assertThat(run.messages()).singleElement().asString().contains("gone", "the program runs on");
    assertThat(box.file("")).isEmptyDirectory();
  }
}
