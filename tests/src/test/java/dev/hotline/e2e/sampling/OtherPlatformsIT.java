package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.OtherPlatform;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Run.Fact;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The one jar records JVMs of another processor and of another C library. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class OtherPlatformsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @ParameterizedTest
  @EnumSource
  void runRecordsStacksAndCode(OtherPlatform platform) throws Exception {
    List<String> java = platform.java(box);

    assertThat(box.hotline("run", "--format", "none", "--", java, "Split", 1500).succeeded().out())
        .isEmpty();

    assertHasStacksAndCode();
  }

  /** The command line cannot see which JVM it is, and hands it the library for glibc. */
  @Test
  void aJvmWithMuslThatAScriptStartsTakesTheLibraryOfRun() throws Exception {
    String java = "'" + String.join("' '", OtherPlatform.MUSL.java(box)) + "'";

    box.hotline("run", "--", box.script("start", "exec " + java + " Split 1500")).succeeded();

    assertHasStacksAndCode();
  }

  @Test
  void onArm64AnInterpretedMethodKeepsItsCompiledCallers() throws Exception {
    List<String> flags = List.of("-Xbatch", "-XX:CompileCommand=exclude,Crossing::slow");

    box.exec(OtherPlatform.ARM64.java(box), flags, Sandbox.agent(""), "Crossing", 4000).succeeded();

    ParsedReport report = box.report().whole();
    long slow = report.self("Crossing.slow");
    long lost =
        box.hotline("export", "--raw", "--format", "collapsed")
            .succeeded()
            .out()
            .lines()
            .filter(stack -> stack.matches("(?!Crossing.main;Crossing.loop;).*Crossing.slow \\d+"))
            .mapToLong(stack -> Long.parseLong(stack.substring(stack.lastIndexOf(' ') + 1)))
            .sum();
    assertThat(slow).isGreaterThan(50);
    assertThat(lost).isLessThan(slow / 20);
  }

  private void assertHasStacksAndCode() throws Exception {
    ParsedReport report = box.report().whole().splitsThreeToOne();
    assertThat(report.total("Split.main")).isGreaterThan(report.self("Split.three"));
    assertThat(report.placed("inferred") + report.placed("exact")).isGreaterThan(0.5);
    ProfileBlocks blocks = ProfileBlocks.in(box.file("profile.hotline"));
    assertThat(blocks.facts().has(Fact.TICK_NANOS)).as("the library's own ticker").isTrue();
    assertThat(blocks.all(CompiledCode.class))
        .map(CompiledCode::method)
        .anyMatch(method -> method.name().equals("three"));
  }

  @ParameterizedTest
  @EnumSource
  void theProgramKeepsItsOutputAndExitCode(OtherPlatform platform) throws Exception {
    List<String> java = platform.java(box);

    assertThat(box.exec(java, Sandbox.agent(""), "Churn", 20).exited(7).out())
        .matches("unloaded \\d+\n");

    assertThat(box.report().whole().total("Churn.main")).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void aLeakHasItsLiveBytesAndLitterItsAllocation(OtherPlatform platform) throws Exception {
    String agent = Sandbox.agent("event=alloc+live:32k");

    box.exec(platform.java(box), "-Xmn16m", agent, "Leaky", "none", 400).succeeded();

    assertBytes("live", "leak", 400 * (16 << 10), 32 << 10);
    assertBytes("alloc", "litter", 400 * (496 << 10), 512 << 10);
  }

  private void assertBytes(String event, String line, double bytes, double each) throws Exception {
    ParsedReport report = box.report("--event", event).whole();
    assertThat(report.engine()).isEqualTo("jvmti");
    assertThat(report.own(box.lineOf("Leaky", line)).required("self").asDouble())
        .isCloseTo(bytes, within(4 * Math.sqrt(bytes * each)));
  }

  @ParameterizedTest
  @EnumSource
  void anAttachRecordsAndLeaves(OtherPlatform platform) throws Exception {
    Running target = box.start(platform.java(box), "-Xbatch", "Busy", "loop").awaitOutput("warm");

    box.hotline("attach", target.pid(), "--duration", "1s", "--no-recompile").succeeded();

    assertThat(box.report().whole().self("Busy$Loop.run")).isPositive();
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).all(CompiledCode.class)).isNotEmpty();
    BusyProgram.assertUnharmed(target);
  }
}
