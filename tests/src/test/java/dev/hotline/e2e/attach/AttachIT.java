package dev.hotline.e2e.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachIT {
  private static final int ATTACHES = 20;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  @Smoke
  void psListsAJvmAndItsNameFindsItAndTheOutputIsTheUsers() throws Exception {
    String name = "busy-" + UUID.randomUUID();
    Path jar = box.programs().resolve(name + ".jar");
    box.exec(Jdk.CURRENT.tool("jar"), "-cfe", jar, "Busy", "-C", box.programs(), ".").succeeded();
    List<String> command =
        List.of("env", "-C", "/", "" + Jdks.target().java(), "-jar", "" + jar, "loop", "secret");
    Running one = box.start(command).awaitOutput("warm");

    assertThat(box.hotline("ps").succeeded().out().lines())
        .filteredOn(row -> row.contains(name))
        .singleElement()
        .asString()
        .matches(
            " *"
                + one.pid()
                + " .* "
                + Jdks.target().feature()
                + "\\S* +"
                + Pattern.quote("" + jar));
    box.hotline("attach", name, "--duration", "300ms", "--no-recompile", "-o", "mine").succeeded();
    assertThat(box.report("mine").whole().self("Busy$Loop.run")).isPositive();

    Running other = box.start(command).awaitOutput("warm");
    assertThat(box.hotline("attach", name).refusal(1))
        .contains("several", "" + one.pid(), "" + other.pid());
  }

  @Test
  @Smoke
  void aSignalEndsTheRecordingAndMeanwhileAnotherIsRefused() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "loop");
    Running attach = BusyProgram.attach(box, target);

    assertThat(box.hotline("attach", target.pid()).refusal(1)).contains("already in progress");

    assertThat(attach.signal("TERM").finish().succeeded().err()).contains("Busy.java:", "saved");
    box.report().whole();
    BusyProgram.assertUnharmed(target);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theTargetsEndEndsTheRecording(boolean killed) throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "loop");
    Running attach = BusyProgram.attach(box, target);

    if (killed) {
      target.kill();
    } else {
      BusyProgram.assertUnharmed(target);
    }

    assertThat(attach.finish().succeeded().err()).contains("Busy.java:", "saved");
    assertThat(box.report().recording().required("ended").asBoolean()).isEqualTo(!killed);
    assertThat(BusyProgram.channelOf(target)).doesNotExist();
  }

  @Test
  void theAgentLeavesWhenItsCommandIsKilled() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "loop");

    BusyProgram.attach(box, target).kill();

    target.await(
        "the agent to leave",
        () -> !Files.exists(BusyProgram.channelOf(target)) && target.agentThreads().isEmpty());
    attachBriefly(target.pid());
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void manyAttachesLeaveNoMoreThanOne() throws Exception {
    // The JVM's own pools would otherwise grow as they please.
    Running target =
        BusyProgram.start(
            box,
            Jdks.target(),
            "idle",
            "-XX:+UseSerialGC",
            "-XX:-UseDynamicNumberOfCompilerThreads");
    List<Integer> afterFirst = List.of();
    for (int i = 0; i < ATTACHES; i++) {
      box.hotline("attach", target.pid(), "--duration", "1ms", "--no-recompile", "--format", "none")
          .succeeded();
      target.await("the agent's threads to end", () -> target.agentThreads().isEmpty());
      afterFirst = i == 0 ? holdings(target) : afterFirst;
    }

    assertThat(holdings(target))
        .zipSatisfy(afterFirst, (now, then) -> assertThat(now).isLessThanOrEqualTo(then));
    assertThat(BusyProgram.channelOf(target)).doesNotExist();
  }

  @Test
  void rootAttachesToAnotherUsersJvm() throws Exception {
    assumeTrue(Host.isRoot(), "the tests do not run as root");
    box.dropRoot();
    Running target = BusyProgram.start(box, Jdks.target(), "loop");
    box.regainRoot();

    attachBriefly(target.pid());

    assertThat(Files.getOwner(box.file("profile.hotline")).getName()).isEqualTo("root");
    assertThat(BusyProgram.channelOf(target)).doesNotExist();
    BusyProgram.assertUnharmed(target);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--pid --mount-proc", ""})
  void aTargetMayHaveItsOwnTmpAndProcessIds(String more) throws Exception {
    Host.assumeInstalled("unshare");
    List<String> unshare = List.of(("unshare --mount --fork " + more).strip().split(" "));
    assumeTrue(
        box.exec(unshare, "mount", "-t", "tmpfs", "none", "/tmp").exit() == 0,
        "unshare is not allowed here");
    assumeTrue(!Jdks.target().home().startsWith("/tmp"), "the JDK is in /tmp");
    // Its working directory stays within reach when /tmp is covered.
    String script =
        "cd \"$1\" && mount -t tmpfs none /tmp && cp Busy* /tmp && cd /tmp && exec \"$2\" -Xbatch Busy loop";
    Running outer =
        box.start(unshare, "sh", "-c", script, "sh", box.programs(), Jdk.CURRENT.java())
            .awaitOutput("warm");
    long pid =
        ProcessHandle.of(outer.pid()).orElseThrow().children().findFirst().orElseThrow().pid();

    attachBriefly(pid);

    assertThat(names("/proc/" + pid + "/root/tmp"))
        .contains("Busy.class")
        .noneMatch(name -> name.startsWith("hotline"));
    BusyProgram.assertUnharmed(outer);
  }

  @OnEachJdk
  void aTargetsOwnAsyncProfilerKeepsWorking(int feature) throws Exception {
    Path library = AsyncProfiler.unpack(box.programs());
    Running target =
        BusyProgram.start(
            box,
            Jdks.of(feature),
            "requests",
            "-agentpath:" + library + "=start,event=ctimer,loglevel=none,collapsed,file=own.txt");

    box.hotline("attach", target.pid(), "--duration", "500ms").succeeded();
    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo("jfr");
    assertThat(report.samples()).isPositive();

    // Only now does it run the second method, and the second attach waits until it has.
    target.type("move\n");
    box.hotline("attach", target.pid(), "--duration", "1s").succeeded();
    assertThat(target.finish().succeeded().out()).doesNotContain("SIGPROF");
    assertThat(box.file("own.txt")).content().contains("Handler.second");
  }

  /** The Flight Recorder keeps its handler, which a later attach must not take for another's. */
  @Test
  void everyAttachWithJfrSamplesCpuTime() throws Exception {
    Running target = BusyProgram.start(box, Jdks.of(25), "requests");

    for (int visit = 0; visit < 2; visit++) {
      box.hotline(
              "attach", target.pid(), "--engine", "jfr", "--no-recompile", "--duration", "300ms")
          .succeeded();
      assertThat(box.report().recording().required("event").asText())
          .isEqualTo("jdk.CPUTimeSample");
    }
    target.finish().succeeded();
  }

  @Test
  void jfrLeavesItsSignalToAnAsyncProfilerThatCameBetweenTwoAttaches() throws Exception {
    Path library = AsyncProfiler.unpack(box.programs());
    Running target = BusyProgram.start(box, Jdks.of(25), "requests");
    List<String> attach = List.of("attach", "" + target.pid(), "--engine", "jfr");
    box.hotline(attach, "--no-recompile", "--duration", "300ms").succeeded();
    String start = "\"start,event=ctimer,loglevel=none,collapsed,file=own.txt\"";
    box.exec(Jdks.of(25).tool("jcmd"), target.pid(), "JVMTI.agent_load", library, start)
        .succeeded();

    target.type("move\n");
    box.hotline(attach, "--no-recompile", "--duration", "1s").succeeded();

    assertThat(box.report().recording().required("event").asText())
        .isEqualTo("jdk.ExecutionSample");
    assertThat(target.finish().succeeded().out()).doesNotContain("SIGPROF");
    assertThat(box.file("own.txt")).content().contains("Handler.second");
  }

  @Test
  void topFollowsTheHotLine() throws Exception {
    Running target = BusyProgram.start(box, Jdks.target(), "requests");
    Running top = box.start(box.hotlineCommand("top", target.pid(), "-d", box.programs()));

    top.await("the first line on top", () -> isHottest(top, "first"));
    target.type("move\n");
    top.await(
        "the second line alone",
        () -> isHottest(top, "second") && !lastBlock(top).contains("// first"));

    assertThat(top.signal("TERM").finish().succeeded().out()).doesNotContain("\033");
    assertThat(box.file("")).isEmptyDirectory();
    BusyProgram.assertUnharmed(target);
  }

  @Test
  void aTerminalGetsABarAndARedrawnTop() throws Exception {
    Host.assumeInstalled("script");
    Running target = BusyProgram.start(box, Jdks.target(), "loop");

    Running attach = onTerminal("attach", target.pid(), "--no-recompile", "--duration", "1h");
    attach.await(
        "a bar",
        () -> Pattern.compile("\r.*/3600s.* [1-9]\\d* samples").matcher(attach.output()).find());
    assertThat(attach.type("\003").awaitOutput("saved").finish().succeeded().out())
        .contains("Busy.java:");

    Running top = onTerminal("top", target.pid(), "--no-recompile", "--duration", "1s");
    assertThat(top.awaitOutput("Busy.java:").finish().succeeded().out())
        .contains("\033[H\033[J" + target.pid());
  }

  private Running onTerminal(Object... words) throws IOException {
    String command =
        box.hotlineCommand(words).stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" "));
    return box.start("script", "-qefc", "exec env --default-signal=INT " + command, "/dev/null");
  }

  private static String lastBlock(Running top) throws IOException {
    String[] blocks = top.output().split("\n\n", -1);
    return blocks.length < 2 ? "" : blocks[blocks.length - 2];
  }

  private static boolean isHottest(Running top, String comment) throws IOException {
    return lastBlock(top)
        .lines()
        .filter(row -> row.contains(".java:"))
        .limit(1)
        .anyMatch(row -> row.endsWith("// " + comment));
  }

  private void attachBriefly(long pid) throws Exception {
    box.hotline("attach", pid, "--duration", "300ms", "--no-recompile").succeeded();
    assertThat(box.report().whole().self("Busy$Loop.run")).isPositive();
  }

  /** Its threads, its file descriptors and its temporary files. */
  private List<Integer> holdings(Running target) {
    String process = "/proc/" + target.pid();
    return Stream.of(process + "/task", process + "/fd", "" + box.temporary())
        .map(directory -> names(directory).size())
        .toList();
  }

  private static List<String> names(String directory) {
    return List.of(new File(directory).list());
  }
}
