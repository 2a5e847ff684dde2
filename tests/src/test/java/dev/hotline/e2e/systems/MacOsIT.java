package dev.hotline.e2e.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * On Linux, Hotline's own JVM is told that it runs on macOS. It then reads no {@code /proc}, and
 * attaches through the JDK. Each target has to live on, and to print no thread dump.
 */
@EnabledOnOs({OS.LINUX, OS.MAC})
class MacOsIT {
  // Where HotSpot keeps its files.
  private static final Path TEMPORARY =
      Path.of(OS.MAC.isCurrentOs() ? System.getProperty("java.io.tmpdir") : "/tmp");

  @RegisterExtension final Sandbox box = new Sandbox();

  private List<String> command(Object... words) {
    List<String> command = box.hotlineCommand(words);
    command.add(1, "-Dos.name=Mac OS X");
    return command;
  }

  private Result hotline(Object... words) throws Exception {
    return box.exec(command(words));
  }

  private static Path channelOf(Running target) {
    return TEMPORARY.resolve("hotline-attach-" + target.pid());
  }

  private static Path countersOf(Running target) {
    return TEMPORARY.resolve("hsperfdata_" + System.getProperty("user.name") + "/" + target.pid());
  }

  private String refusal(Running target) throws Exception {
    String line = hotline("attach", target.pid()).refusal(1);
    assertThat(channelOf(target)).doesNotExist();
    return line;
  }

  @Test
  void runPassesASignalOnAndKeepsTheSamples() throws Exception {
    Running run = box.start(command("run", "--", box.java(Jdks.target(), "Ending", "wait")));

    Result result = run.awaitOutput("waiting").signal("TERM").finish().exited(143);

    assertThat(result.err()).contains("Split.java:");
  }

  @Test
  void listsAttachesAndLeavesEvenWhenKilled() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "loop");
    assertThat(hotline("ps").succeeded().out())
        .containsPattern(
            "(?m)^ *" + target.pid() + " +\\S+ +" + Jdks.target().feature() + "\\S* +Busy$");
    List<String> words = command("attach", target.pid(), "--duration", "1h", "--no-recompile");
    words.add(1, "-Dhotline.stopWithInput=true");
    Path profile = box.file("profile.hotline");
    Running attach =
        box.start(words)
            .awaitError("recording")
            .await("samples", () -> ProfileBlocks.in(profile).all(Window.class).size() > 1);
    assertThat(attach.finish().succeeded().err()).contains("Busy.java:");
    assertThat(channelOf(target)).doesNotExist();

    Running top = box.start(command("top", target.pid())).awaitOutput("Busy.java:");
    assertThat(hotline("attach", target.pid()).refusal(1)).contains("already in progress");
    assertThat(channelOf(target)).exists();
    top.kill();

    target.await("the agent to leave", () -> !Files.exists(channelOf(target)));
    BusyProgram.assertUnharmed(target);
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+DisableAttachMechanism, without -XX:+DisableAttachMechanism",
    "-XX:-EnableDynamicAgentLoading, with -XX:+EnableDynamicAgentLoading",
    "-XX:-UsePerfData, without -XX:-UsePerfData",
    "-Xrs, without -Xrs"
  })
  void refusesAJvmThatMayNotBeReady(String flag, String remedy) throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle", flag);
    if (flag.equals("-Xrs")) {
      Path socket = TEMPORARY.resolve(".java_pid" + target.pid());
      target.await("its socket", () -> Files.deleteIfExists(socket));
    }

    assertThat(refusal(target)).contains(remedy);
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void refusesAStoppedJvmAndARuntimeThatCannotAttach() throws Exception {
    Host.assumeInstalled("ps");
    Running target = BusyProgram.start(box, Jdks.target(), "idle").signal("STOP");
    assertThat(refusal(target)).contains("kill -CONT " + target.pid());

    List<String> trimmed = command("attach", target.signal("CONT").pid());
    trimmed.add(1, "--limit-modules=java.se,jdk.unsupported");
    assertThat(box.exec(trimmed).refusal(1)).contains("lacks the module jdk.attach");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void signalsNoProcessThatHasTheIdOfAJvmThatWasKilled() throws Exception {
    Running jvm = BusyProgram.start(box, Jdk.CURRENT, "idle");
    // Linux dates a process only to the second.
    Instant later = Instant.now().plusMillis(1100);
    jvm.await("a later second", () -> Instant.now().isAfter(later));
    Running cat = box.start("cat");
    Files.copy(countersOf(jvm), countersOf(cat));
    try {
      assertThat(refusal(cat)).contains("not a JVM");
    } finally {
      Files.deleteIfExists(countersOf(cat));
    }
    cat.finish().succeeded();
    assertThat(refusal(cat)).contains("no such process");
    BusyProgram.assertUnharmed(jvm);
  }

  @Test
  void asksTheSystemWhichStreamIsATerminal() throws Exception {
    Host.assumeInstalled("script");
    Path script = box.script("export", "exec \"$@\" export --format pprof 2>err");
    List<String> words = command();
    words.add(0, script.toString());
    String line = "'" + String.join("' '", words) + "'";

    box.exec(
        OS.MAC.isCurrentOs()
            ? List.of("script", "-q", "/dev/null", "sh", "-c", line)
            : List.of("script", "-qc", line, "/dev/null"));

    assertThat(box.file("err")).content().contains("terminal");
    assertThat(box.exec(words).exit()).isEqualTo(1);
    assertThat(box.file("err")).content().doesNotContain("terminal");
  }
}
