package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However the program ends, the profile has its samples and {@code run} has its exit code. */
class EndingsIT {
  // A new session has no terminal, and a job in the background starts with SIGINT ignored.
  private static final List<String> DETACHED = List.of("setsid", "env", "--default-signal");

  @RegisterExtension final Sandbox box = new Sandbox();

  @ParameterizedTest
  @CsvSource({"return, 0", "exit, 3", "throw, 1"})
  @Smoke
  void profileIsWholeWhenTheProgramEndsItself(String how, int exit) throws Exception {
    Result run = box.hotline("run", "--", box.java(Jdks.target(), "Ending", how)).exited(exit);

    assertWholeAndSummarized(run);
  }

  @ParameterizedTest
  @CsvSource({"INT, 130, ctimer", "TERM, 143, ctimer", "HUP, 129, timer", "TERM, 143, jfr"})
  void signalIsPassedOnAndTheProfileIsWhole(String signal, int exit, String engine)
      throws Exception {
    Host.assumeInstalled("setsid");
    List<String> program = box.java(Jdks.target(), "Ending", "wait");
    Running running =
        box.start(DETACHED, box.hotlineCommand("run", "--engine", engine, "--", program));

    Result run = running.awaitOutput("waiting").signal(signal).finish().exited(exit);

    assertWholeAndSummarized(run);
  }

  @Test
  void ctrlCAtATerminalLeavesAWholeProfile() throws Exception {
    Host.assumeInstalled("script");
    Host.assumeInstalled("setsid");
    List<String> command =
        box.hotlineCommand("run", "--", box.java(Jdks.target(), "Ending", "wait"));
    String line = "exec '" + String.join("' '", command) + "'";
    Running terminal = box.start(DETACHED, "script", "-qec", line, "/dev/null");

    terminal.awaitOutput("waiting").type("\3").awaitOutput("saved profile.hotline");

    terminal.finish().exited(130);
    assertThat(box.report().whole().total("Ending.main")).isPositive();
  }

  @Test
  void profileGrowsWhileTheProgramRunsAndOutlivesAKill() throws Exception {
    Running running = box.start(box.java(Jdks.target(), Sandbox.agent(""), "Split", 600_000));

    running.await("two batches", () -> secondsOfWrites().stream().anyMatch(second -> second > 4));
    running.signal("KILL").finish().exited(137);

    // A kill loses what came since the last write. They are due after 1 s, and then every 4 s.
    List<Double> writes = secondsOfWrites();
    assertThat(writes.get(0)).isLessThan(3);
    assertThat(IntStream.range(1, writes.size()).mapToObj(i -> writes.get(i) - writes.get(i - 1)))
        .isNotEmpty()
        .allMatch(pause -> pause < 6);

    ParsedReport report = box.report();
    assertThat(report.total("Split.spend")).isPositive();
    assertThat(report.warnings())
        .anyMatch(warning -> warning.contains("lacks the end") || warning.contains("cut short"));
    assertThat(box.temporary()).isEmptyDirectory();
  }

  @Test
  void profileIsReadWhileItGrowsAndOutlivesACrash() throws Exception {
    Running running = box.start(box.hotlineCommand("run", "--", crashing()));
    running.await("a window", () -> !windows().isEmpty());
    ParsedReport live = box.report();

    Result run = running.finish().exited(1);

    assertThat(live.total("Ending.main")).isPositive();
    assertThat(live.recording().required("ended").asBoolean()).isFalse();
    assertThat(box.report().total("Ending.main")).isGreaterThanOrEqualTo(live.total("Ending.main"));
    assertThat(run.out()).contains("SIGSEGV").doesNotContain("hotline:");
    assertThat(run.err()).contains("Split.java:", "lacks the end of process");
  }

  @Test
  void crashWithNoSamplesIsNotCalledAShortRun() throws Exception {
    // At this interval no batch has a sample, however long the program takes to get to its crash.
    Result run = box.hotline("run", "--interval=10s", "--", crashing()).exited(1);

    assertThat(run.messages()).singleElement().asString().contains("no samples", "crashed");
  }

  /** With no core to dump, a JVM that crashes exits with 1. */
  private List<String> crashing() {
    return box.java(Jdks.target(), "-Xmx32m", "-XX:-CreateCoredumpOnCrash", "Ending", "crash");
  }

  /** When samples were written, by the recording's own clock. */
  private List<Double> secondsOfWrites() throws IOException {
    return ProfileBlocks.soFar(box.file("profile.hotline")).all(Status.class).stream()
        .map(status -> status.elapsedNanos() / 1e9)
        .toList();
  }

  private List<Window> windows() throws IOException {
    return ProfileBlocks.soFar(box.file("profile.hotline")).all(Window.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ctimer", "timer"})
  void interruptsFromTheProgramDoNotEndTheRecording(String engine) throws Exception {
    box.exec(box.java(Jdks.target(), Sandbox.agent("engine=" + engine), "Meddler")).succeeded();

    assertThat(box.report().whole().total("Meddler.afterwards")).isPositive();
  }

  private void assertWholeAndSummarized(Result run) throws Exception {
    assertThat(box.report().whole().total("Ending.main")).isPositive();
    assertThat(run.err()).contains("Split.java:", "x >>> ", "hotline annotate --source");
    assertThat(box.temporary()).isEmptyDirectory();
  }
}
