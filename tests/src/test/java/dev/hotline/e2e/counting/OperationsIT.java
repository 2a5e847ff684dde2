package dev.hotline.e2e.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.api.Analysis;
import dev.hotline.api.Line;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.ClassBytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code --per}, on a handler with an overload, recursion, a proxy, a lock and exceptions. */
class OperationsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  private OptionalLong operations() throws IOException {
    try (Analysis analysis = Analysis.open(box.file("profile.hotline"))) {
      return analysis.operations();
    }
  }

  private Result run(int jdk, String method, int requests) throws Exception {
    return box.start(
            box.hotlineCommand(
                "run", "--per", method, "--", box.java(Jdks.of(jdk), "-Xverify:all", "Served")))
        .type(requests + "\n")
        .finish()
        .succeeded();
  }

  @OnEachJdk
  void eachRequestCountsOnceAndKeepsItsLines(int jdk) throws Exception {
    run(jdk, "Served.Handler::handle", 20_000);

    assertThat(operations()).hasValue(80_000);
    try (Analysis analysis = Analysis.open(box.file("profile.hotline"))) {
      Line hottest = analysis.lines().get(0);
      assertThat(hottest.number()).isEqualTo(box.lineOf("Served", "slow"));
    }
    // Lines are corrected only with the very bytecode that the JIT had.
    assertThat(ProfileBlocks.in(box.file("profile.hotline")).all(ClassBytes.class))
        .filteredOn(file -> file.name().equals("Served$Handler"))
        .singleElement()
        .matches(
            file -> new String(file.bytes(), StandardCharsets.ISO_8859_1).contains("HotlineCells"));
  }

  @Test
  void aNameThatMatchesNothingSaysSo() throws Exception {
    int jdk = Jdks.target().feature();

    assertThat(run(jdk, "Handler.handel", 2000).err())
        .contains("Served$Handler has no code for handel", "choose from handle");
    assertThat(run(jdk, "Handlr.handle", 2000).err()).contains("matched no loaded class");
    assertThat(operations()).isEmpty();
  }

  @OnEachJdk
  void anAttachCountsALoadedClassAndLeavesItAsItWas(int jdk) throws Exception {
    BuildTools.jdkTool(
        "javac",
        "--release",
        "11",
        "-proc:none",
        "-parameters",
        box.programs().resolve("Served.java"));
    // Without C2 it never looks warm, so the attach leaves no request out as a warm-up's.
    Running target =
        box.start(box.java(Jdks.of(jdk), "-XX:TieredStopAtLevel=1", "Served"))
            .type("100\n")
            .awaitOutput("served 100 to request");

    Running attach =
        box.start(
                box.hotlineCommand(
                    "attach",
                    target.pid(),
                    "--per",
                    "Handler.handle",
                    "--duration",
                    "1h",
                    "--no-recompile"))
            .awaitError("recording " + target.pid());
    target.type("3000\n").awaitOutput("served 3000 to request");
    attach.signal("TERM").finish().succeeded();

    assertThat(operations()).hasValue(12_000);
    target.await("the agent's leaving", () -> target.agentThreads().isEmpty());
    target.type("7\n").awaitOutput("served 7 to request");
    assertThat(box.report().warnings()).noneMatch(warning -> warning.contains("still counts"));
    target.finish().succeeded();
  }
}
