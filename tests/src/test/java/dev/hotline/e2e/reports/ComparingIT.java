package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Repeats, compares and forces real runs. */
class ComparingIT {
  private static final List<String> TIGHT = List.of("-XX:FreqInlineSize=10", "-XX:MaxInlineSize=5");
  private static final String CALLEE = "Scrambled.log";

  @RegisterExtension final Sandbox box = new Sandbox();

  /** With {@code -Xbatch}, C2 is done in time on the busiest machine. */
  private List<String> program(Jdk jdk, List<String> flags) {
    return box.java(jdk, "-Xbatch", flags, "Scrambled");
  }

  private Result run(String profile, Object... words) throws Exception {
    Result run = box.hotline("run", "-o", profile, words).succeeded();
    assertThat(run.out()).isEqualTo("done true\n");
    return run;
  }

  private JsonNode diff(String before, String after) throws Exception {
    return new ObjectMapper()
        .readTree(box.hotline("diff", "--format", "json", before, after).succeeded().out());
  }

  private JsonNode changeOfTheCall(String before, String after) throws Exception {
    List<String> source = Files.readAllLines(box.programs().resolve("Scrambled.java"));
    List<JsonNode> changes =
        diff(before, after)
            .required("inlining")
            .valueStream()
            .filter(change -> change.required("callee").asText().equals(CALLEE))
            .toList();
    assertThat(changes).hasSize(1);
    assertThat(changes.get(0).required("file").asText()).isEqualTo("Scrambled.java");
    assertThat(source.get(changes.get(0).required("line").asInt() - 1)).endsWith("// the call");
    return changes.get(0);
  }

  @OnEachJdk
  void aCallThatTightLimitsLeaveShowsInDiffAndIsRestored(int feature) throws Exception {
    Jdk jdk = Jdks.of(feature);
    run("usual", "--inlining", "--format", "none", "--", program(jdk, List.of()));
    run("tight", "--inlining", "--format", "none", "--", program(jdk, TIGHT));

    JsonNode change = changeOfTheCall("usual", "tight");
    assertThat(change.findValuesAsText("inlined")).containsExactly("true", "false");
    assertThat(change.findValuesAsText("reason"))
        .containsExactly("inline (hot)", "hot method too big");

    Result forced =
        run(
            "forced",
            "--inline",
            "Scrambled::log",
            "--inline",
            "No::such",
            "--",
            program(jdk, TIGHT));
    assertThat(forced.err())
        .contains("--inline Scrambled::log: held at 1 call site", "No::such matched nothing");
    assertRestored("forced");

    box.hotline("pin", "-o", "my pins.json", "usual").succeeded();
    // Through a script, and with an option for a method that the pins are about too.
    Result pinned =
        run(
            "pinned",
            List.of("--pin", "my pins.json", "--dont-inline", "Scrambled::scramble", "--"),
            box.script("start", "exec \"$@\"\n"),
            program(jdk, TIGHT));
    assertThat(pinned.err())
        .containsPattern("hotline: ([1-9]\\d*) of \\1 pins held")
        .contains("--dont-inline Scrambled::scramble: held")
        .doesNotContain("did not hold");
    assertRestored("pinned");
    assertThat(box.temporary()).isDirectoryNotContaining("glob:**.json");
  }

  private void assertRestored(String profile) throws Exception {
    JsonNode after = changeOfTheCall("tight", profile).required("after");
    assertThat(after.required("inlined").asBoolean()).isTrue();
    assertThat(after.required("reason").asText()).isEqualTo("force inline by CompileCommand");
  }

  @Test
  @Smoke
  void theForksOfARunAreOneRepeatAndAFailedRunEndsTheSeries() throws Exception {
    String script = "echo >>runs; \"$@\"; [ $(wc -l <runs) -lt 2 ] || exit 3; \"$@\"\n";
    List<String> program = box.java(Jdks.target(), "Split", 100);

    Result run = box.hotline("run", "--repeat", 4, "--", box.script("forks", script), program);

    assertThat(run.exited(3).err()).contains("run 2 of 4 exited with 3").doesNotContain("run 3");
    JsonNode diff = diff("profile.hotline", "profile.hotline");
    assertThat(run.err()).contains("the sums of 2 runs");
    assertThat(diff.at("/before/runs")).hasSize(1);
    assertThat(diff.required("warnings").toString()).contains("run 2 of profile.hotline exited");
  }

  @Test
  void aSignalEndsTheSeriesEvenIfTheCommandTakesItCalmly() throws Exception {
    String script = "trap 'exit 0' TERM; echo waiting; while :; do sleep 0.05; done\n";
    Running running =
        box.start(box.hotlineCommand("run", "--repeat", 3, box.script("calm", script)));

    Result run = running.awaitOutput("waiting").signal("TERM").finish();

    assertThat(run.succeeded().out()).isEqualTo("waiting\n");
    assertThat(run.err()).contains("run 1 of 3 was interrupted");
  }
}
