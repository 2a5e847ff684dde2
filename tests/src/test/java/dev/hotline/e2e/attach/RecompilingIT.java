package dev.hotline.e2e.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.StackTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecompilingIT {
  private static final String DISCARDED = " 4 +Busy\\$.* made not entrant";

  @RegisterExtension final Sandbox box = new Sandbox();

  @ParameterizedTest
  @ValueSource(ints = {11, 17, 21, 25})
  void aLateAttachFindsTheHotLine(int feature) throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(feature), "requests");

    Result result = attach(target, "--recompile");

    assertFine("first");
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains("Busy.java:" + box.lineOf("Busy", "first"), "saved profile.hotline");
    assertThat(BusyProgram.channelOf(target)).doesNotExist();
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void aLoopIsRecompiledThroughItsCalleeAndTheNextAttachKnowsIt() throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(25), "caller");

    attach(target, "--recompile");
    assertFine("callee");
    attach(target, "--no-recompile");
    assertFine("callee");
  }

  @Test
  void jdk17RecompilesEvenALoopThatInlinesNothing() throws Exception {
    attach(BusyProgram.start(box, Jdks.of(17), "loop"), "--recompile");

    assertFine("loop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"loop", "virtual"})
  void jdk25LeavesSuchALoopAloneAndSaysSo(String work) throws Exception {
    attach(BusyProgram.start(box, Jdks.of(25), work), "--recompile");

    assertCoarse("Busy$Loop.run");
    assertCompiled();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--interval=1ms", "--no-code", "--engine=jfr"})
  void noRecompileTouchesNothingAndMarksTheSamples(String option) throws Exception {
    Path log = box.file("redefined.log");
    Running target =
        BusyProgram.start(box, Jdks.target(), "loop", "-Xlog:redefine+class+load:file=" + log);

    attach(target, "--no-recompile", option);

    assertCoarse("Busy$Loop.run");
    target.finish();
    assertThat(log).isEmptyFile();
  }

  @ParameterizedTest
  @CsvSource({
    "11, --interval=1ms",
    "17, --interval=1ms",
    "17, --engine=jfr",
    "17, --inlining",
    "21, --interval=1ms"
  })
  void beforeJdk23TheDefaultDiscardsNoCode(int feature, String option) throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(feature), "requests", "-XX:+PrintCompilation");
    int before = target.output().length();

    attach(target, option);

    assertThat(box.report().warnings()).anyMatch(it -> it.contains(BusyProgram.COARSE));
    assertThat(target.output().substring(before)).doesNotContainPattern(DISCARDED);
  }

  @Test
  @Smoke
  void fromJdk23TheDefaultRecompilesLittleCode() throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(25), "requests", "-XX:+PrintCompilation");
    int before = target.output().length();

    attach(target);

    assertFine("first");
    assertThat(target.output().substring(before)).containsPattern(DISCARDED);
  }

  @Test
  void laterRecordingOfTheProgramsOwnStillGetsTheEventsThatNeedRetransforming() throws Exception {
    Running target = box.start(box.java(Jdks.of(17), "OwnRecording")).awaitOutput("waiting");

    attach(target, "--engine=jfr");

    assertThat(target.finish().succeeded().out()).endsWith("jdk.FileWrite\n");
  }

  @Test
  void aJvmWithTheFlagHasNothingCoarse() throws Exception {
    attach(
        BusyProgram.start(
            box,
            Jdks.target(),
            "loop",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints"),
        "--no-recompile");

    assertFine("loop");
  }

  @Test
  void whatIsCompiledDuringABareAgentsDelayIsFine() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "requests", Sandbox.agent("delay=2s"));
    Path profile = box.file("profile.hotline");
    target
        .await(
            "samples",
            () -> Files.exists(profile) && !ProfileBlocks.in(profile).all(Window.class).isEmpty())
        .finish();

    assertFine("first");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aForeignRecordingIsCoarseWithoutTheFlag(boolean flag) throws Exception {
    box.exec(
            box.java(
                Jdks.target(),
                flag
                    ? List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints")
                    : List.of(),
                "-XX:StartFlightRecording=filename=run.jfr,settings=profile",
                "Split",
                600))
        .succeeded();

    assertThat(box.report("run.jfr").warnings())
        .filteredOn(warning -> warning.matches(".*coarse code.*Split.three.*DebugNonSafepoints"))
        .hasSize(flag ? 0 : 1);
  }

  /** Its duration has room for the warm-up, where there is one. */
  private Result attach(Running target, Object... options) throws Exception {
    boolean recompiles = options.length == 0 || List.of(options).contains("--recompile");
    String duration = recompiles ? "5s" : "500ms";
    return box.hotline(
            "attach", target.pid(), "--duration", duration, "-d", box.programs(), options)
        .succeeded();
  }

  private void assertFine(String hotLine) throws Exception {
    ParsedReport report = box.report("--raw").whole();
    assertThat(report.warnings()).noneMatch(warning -> warning.contains(BusyProgram.COARSE));
    assertThat(report.rows("lines").get(0).required("line").asInt())
        .isEqualTo(box.lineOf("Busy", hotLine));
    assertCompiled();
  }

  private void assertCoarse(String method) throws Exception {
    assertThat(box.report().whole().warnings())
        .anySatisfy(
            warning ->
                assertThat(warning)
                    .contains(BusyProgram.COARSE, method + " (", "-XX:+DebugNonSafepoints"));
  }

  /** A stranded frame would have all its samples in the interpreter. */
  private void assertCompiled() throws IOException {
    long compiled = 0;
    long interpreted = 0;
    for (Window window : ProfileBlocks.in(box.file("profile.hotline")).all(Window.class)) {
      for (Sum sum : window.sums()) {
        int node = window.stacks().physical(sum.stack());
        if (node != StackTree.EMPTY
            && window.stacks().frame(node).method().className().startsWith("Busy$")) {
          compiled += window.stacks().frame(node).isCompiled() ? sum.count() : 0;
          interpreted += window.stacks().frame(node).isCompiled() ? 0 : sum.count();
        }
      }
    }
    assertThat(compiled).isGreaterThan(interpreted);
  }
}
