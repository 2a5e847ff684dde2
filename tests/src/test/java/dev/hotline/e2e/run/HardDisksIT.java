package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Directories that vanish, are full or forbid things cost the program nothing. */
class HardDisksIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void agentWritesItsProfileAnewWhenTheDirectoryVanishes() throws Exception {
    Files.createDirectory(box.file("out"));

    Result run =
        box.exec(box.java(Jdks.target(), Sandbox.agent("output=out/p"), "Ending", "clean", "out"));

    assertThat(run.succeeded().out()).isEqualTo("gone\n");
    ParsedReport report = box.report("out/p").whole();
    assertThat(report.total("Ending.main")).isGreaterThan(report.total("Ending.clean"));
    assertThat(report.total("Ending.clean")).isPositive();
    assertThat(run.err()).contains(report.samples() + " samples", "in out/p, after", "removed");
  }

  @Test
  void runKeepsEveryRepeatWhenEachRemovesTheDirectory() throws Exception {
    Files.createDirectory(box.file("out"));
    List<String> program = box.java(Jdks.target(), "Ending", "clean", "out");

    Result run = box.hotline("run", "-o", "out/p", "--repeat", 2, "--", program).succeeded();

    assertThat(run.out()).isEqualTo("gone\ngone\n");
    assertThat(run.err()).contains("written anew", "Split.java:", "saved out/p");
    assertThat(box.report("out/p").whole().rows("recordings")).hasSize(2);
  }

  @Test
  void attachWritesItsProfileAnewWhenTheDirectoryVanishes() throws Exception {
    Path out = Files.createDirectory(box.file("out"));
    Running target = BusyProgram.start(box, Jdks.target(), "loop");
    Running attach =
        box.start(box.hotlineCommand("attach", target.pid(), "--no-recompile", "-o", "out/p"))
            .awaitError("recording " + target.pid())
            .await(
                "samples",
                () -> ProfileBlocks.soFar(out.resolve("p")).all(Window.class).size() > 1);

    box.exec("rm", "-r", out).succeeded();

    Result run = attach.signal("TERM").finish().succeeded();
    assertThat(run.err()).contains("written anew", "Busy.java:", "saved out/p");
    assertThat(box.report("out/p").whole().self("Busy$Loop.run")).isPositive();
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void fullOutputDiskIsReportedAndTheExitCodeStays() throws Exception {
    Files.createDirectory(box.file("out"));
    List<String> mounts = box.withMounts("mount -t tmpfs -o size=4k tmpfs out");
    List<String> program = box.java(Jdks.target(), "Ending", "exit");

    Result run = box.exec(mounts, box.hotlineCommand("run", "-o", "out/p", "--", program));

    assertThat(run.exited(3).out()).isEmpty();
    assertThat(run.messages()).first().asString().contains("No space left", "the program runs on");
    assertThat(run.messages()).last().asString().contains("no samples", "disk");
  }

  @Test
  void temporaryDirectoryThatFillsUpCostsSamplesThatAreCounted() throws Exception {
    List<String> mounts = box.withMounts("mount -t tmpfs -o size=20m tmpfs " + box.temporary());
    List<String> program = box.java(Jdks.target(), Sandbox.agent(""), "Filler");
    Running running = box.start(mounts, program);

    running.await(
        "the warning",
        () -> ProfileBlocks.soFar(box.file("profile.hotline")).facts().has(Fact.WARNING));

    assertThat(running.finish().succeeded().out()).isEqualTo("full\n");
    ParsedReport report = box.report().whole();
    assertThat(report.total("Filler.afterwards")).isPositive();
    assertThat(report.lost()).isGreaterThan(report.total("Filler.afterwards"));
    assertThat(report.warnings()).anyMatch(it -> it.contains("temporary directory"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ro", "noexec", "size=4k"})
  void temporaryDirectoryThatWillNotDoIsPassedOver(String option) throws Exception {
    List<String> mounts =
        box.withMounts("mount -t tmpfs -o " + option + " tmpfs " + box.temporary());

    assertBestEngineRecords(
        box.exec(mounts, box.java(Jdks.target(), Sandbox.agent(""), "Split", 200)));
  }

  @Test
  void relativeTemporaryDirectoryServesAndIsLeftEmpty() throws Exception {
    Path relative = Files.createDirectory(box.file("my tmp"));

    assertBestEngineRecords(
        box.exec(
            box.java(Jdks.target(), "-Djava.io.tmpdir=my tmp", Sandbox.agent(""), "Split", 200)));

    assertThat(relative).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"17, jdk.ExecutionSample", "25, jdk.CPUTimeSample"})
  void flightRecorderServesWhereNoLibraryLoads(int feature, String event) throws Exception {
    Jdk jdk = Jdks.of(feature);
    assumeTrue(!jdk.home().startsWith("/tmp"), "this JDK would not run with /tmp mounted noexec");
    List<String> mounts =
        box.withMounts(
            "for d in /tmp /var/tmp /dev/shm %s; do mount --rbind $d $d; mount -o remount,bind,noexec $d; done"
                .formatted(box.temporary()));

    Result run = box.exec(mounts, box.java(jdk, Sandbox.agent(""), "Deep", 5000)).succeeded();

    assertThat(run.out()).isEqualTo("5000\n");
    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo("jfr");
    assertThat(report.recording().required("event").asText()).isEqualTo(event);
    assertThat(report.self("Split.three")).isGreaterThan(report.self("Split.one"));
    assertThat(report.warnings()).anyMatch(it -> it.matches(".*too deep.*stackdepth.*"));
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).facts().text(Fact.PASSED_OVER))
        .contains("ctimer: libasyncProfiler.so does not load");
    assertThat(box.temporary()).isEmptyDirectory();
  }

  @Test
  void flightRecorderIsNotStartedOnADiskWhereItWouldAbortTheJvm() throws Exception {
    List<String> mounts = box.withMounts("mount -t tmpfs -o size=4k tmpfs " + box.temporary());

    Result run = box.exec(mounts, box.java(Jdks.target(), Sandbox.agent("engine=jfr"), "Echo", 0));

    assertThat(run.refusal(1)).contains("too full for the Flight Recorder");
  }

  private void assertBestEngineRecords(Result run) throws Exception {
    assertThat(run.succeeded().out()).isEmpty();
    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    assertThat(report.self("Split.three")).isPositive();
    assertThat(report.warnings()).noneMatch(it -> it.matches(".*(JVM's own|temporary).*"));
  }
}
