package dev.hotline.e2e.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each target has to live on, and to print no thread dump. */
class AttachRefusalsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void aProcessThatIsNoJvmAndOneThatIsGone() throws Exception {
    Running cat = box.start("cat");

    assertThat(refusal(cat)).contains("not a JVM", "hotline ps");
    assertThat(box.hotline("top", cat.pid()).refusal(1)).contains("not a JVM");

    cat.finish().succeeded();
    assertThat(refusal(cat)).contains("no such process", "hotline ps");
  }

  @Test
  void aNameThatNoJvmHas() throws Exception {
    assertThat(box.hotline("attach", "none-" + System.nanoTime()).refusal(1))
        .contains("no JVM is named");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "attach",
        "top",
        "attach no-such-a no-such-b",
        "attach no-such-jvm --duration 0",
        "ps 1"
      })
  void aWrongCommandLine(String words) throws Exception {
    assertThat(box.hotline((Object) words.split(" ")).refusal(2)).contains("--help");
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+DisableAttachMechanism, -XX:+UsePerfData, without -XX:+DisableAttachMechanism",
    "-XX:+DisableAttachMechanism, -XX:-UsePerfData, without -XX:+DisableAttachMechanism",
    "-XX:-EnableDynamicAgentLoading, -XX:+UsePerfData, with -XX:+EnableDynamicAgentLoading"
  })
  void aJvmThatForbidsIt(String flag, String counters, String remedy) throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle", flag, counters);

    assertThat(refusal(target)).contains("disabled", remedy);
    assertThat(box.hotline("ps").succeeded().out())
        .doesNotContainPattern("(?m)^ *" + target.pid() + " ");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void aFlagThatOnlyTheJvmItselfKnowsOf() throws Exception {
    Files.writeString(box.file("flags"), "-XX:-UsePerfData -XX:-EnableDynamicAgentLoading");
    Running target = BusyProgram.start(box, Jdks.target(), "idle", "@flags");

    assertThat(refusal(target)).contains("with -XX:+EnableDynamicAgentLoading");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void xrsIsAttachedToOnlyWhileItHasItsSocket() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle", "-Xrs");
    Path socket = Path.of("/tmp/.java_pid" + target.pid());
    target.await("its socket", () -> Files.exists(socket));
    box.hotline("attach", target.pid(), "--duration", "1ms", "--no-recompile", "-o", "idle")
        .succeeded();

    Files.delete(socket);

    assertThat(refusal(target)).contains("without -Xrs");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void aStoppedJvm() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle").signal("STOP");

    assertThat(refusal(target)).contains("stopped", "kill -CONT " + target.pid());
    BusyProgram.assertUnharmed(target.signal("CONT"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UsePerfData", "-XX:-UsePerfData"})
  void jdk8(String counters) throws Exception {
    Running target = box.start(box.java(Jdks.of(8), counters, "Idle")).awaitOutput("warm");

    assertThat(refusal(target)).contains("JDK 8", "JDK 11 or later");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void anotherUsersJvm() throws Exception {
    assumeTrue(Host.isRoot(), "it takes root to be two users");
    Running target = BusyProgram.start(box, Jdks.target(), "idle");
    box.dropRoot();

    assertThat(refusal(target)).contains("belongs to root", "as that user");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void aJvmThatWasStartedUnderTheAgent() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle", Sandbox.agent("output=own"));

    assertThat(refusal(target)).contains("already in progress");
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void optionsThatTheJvmWouldNotTake() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "idle");
    String patterns = "com.acme.*,".repeat(100) + "Last";

    assertThat(box.hotline("attach", target.pid(), "--count", patterns).refusal(1))
        .contains("fewer patterns");
    BusyProgram.assertUnharmed(target);
  }

  private String refusal(Running target) throws Exception {
    String line = box.hotline("attach", target.pid()).refusal(1);
    assertThat(box.file("profile.hotline")).doesNotExist();
    assertThat(BusyProgram.channelOf(target)).doesNotExist();
    return line;
  }
}
