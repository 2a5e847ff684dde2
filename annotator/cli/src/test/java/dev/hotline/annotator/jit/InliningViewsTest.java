package dev.hotline.annotator.jit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class InliningViewsTest extends InWorkspace {
  private Story run(int repeat, boolean inlinesShade) throws IOException {
    Story story = new Story(project);
    story.recorded.fact(Fact.SERIES, "a").fact(Fact.REPEAT, repeat);
    story.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
    story
        .samples(3, "INTERPRETED trace")
        .samples(4, "C1 trace > C1 shade")
        .compiles("trace", 4, 20);
    if (inlinesShade) {
      story.inlines("trace", "shade", "inline (hot)").inlines("shade", "blend", "inline (hot)");
      story.samples(100, "C2 trace/shade");
    } else {
      story.declines("trace", "shade", "already compiled into a big method");
      story.samples(180, "C2 trace > C2 shade");
    }
    story.declines("trace", "blend", "hot method too big").samples(200, "C2 trace > C2 blend");
    story.samples(40, "C2 trace > C2 Ball.hit").samples(20, "C2 trace > C2 Box.hit");
    story.samples(50, "C2 trace/[sqrt]").deoptimizes("trace", "shade", "unstable_if", 2);
    return story.deoptimizes("trace", "hit", "class_check", 4);
  }

  private void recordThreeRuns() throws IOException {
    run(1, true).record();
    run(2, false).record();
    run(3, true).record();
  }

  @Test
  void annotatedSource() throws IOException {
    run(1, true).record();

    Golden.check("annotate-inlining.txt", hotline("annotate", "--inlining").out(), project);
  }

  @Test
  void reportOfSeveralRuns() throws IOException {
    recordThreeRuns();

    Golden.check("report-inlining.txt", hotline("report", "--inlining").out(), project);
  }

  @Test
  void aListingOfSeveralRunsLeadsWithWhatDiffers() throws IOException {
    recordThreeRuns();

    assertThat(hotline("annotate", "--inlining").out())
        .containsSubsequence(
            "Trace.java:21 Trace.shade: inlined in 2 of 3 runs",
            "run 2 (9.00 s, 184 samples at the call): direct call, \"already compiled into a big",
            "Total samples for file",
            "x = shade(x);",
            "inlined in 2 of 3 runs");
  }

  @Test
  void theJvmsOfOneRunAreNotRunsOfTheirOwn() throws IOException {
    run(1, true).record();
    run(1, false).record();

    assertThat(jsonReport("--inlining").json().get("differences")).isEmpty();
  }

  @Test
  void aRunThatNeverReachedC2IsNoDisagreement() throws IOException {
    run(1, true).record();
    run(2, true).record();
    Story slow = new Story(project);
    slow.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
    slow.samples(900, "C1 trace > C1 shade").record();

    assertThat(hotline("report", "--inlining").out())
        .contains("No hot call site differs between the 3 runs");
  }

  @Test
  void jsonAddsToTheReportsOwnKeys() throws IOException {
    recordThreeRuns();

    JsonNode json = jsonReport("--inlining").json();

    jsonReport().json().forEachEntry((key, value) -> assertThat(json.get(key)).isEqualTo(value));
    assertThat(json.at("/differences/0/inlinedRuns").asInt()).isEqualTo(2);
    assertThat(json.at("/differences/0/runs").findValuesAsText("inlined"))
        .containsExactly("true", "false", "true");
    assertThat(json.get("inlining").valueStream().map(it -> it.get("notInlined").asInt()))
        .startsWith(600, 192, 180, 0);
    assertThat(json.get("deoptimizations").findValuesAsText("line")).containsExactly("22");
    assertThat(json.get("tiers").valueStream().map(JsonNode::toString))
        .anyMatch(it -> it.contains("Trace.shade") && it.endsWith("\"C1\":12,\"C2\":380}"));
  }

  @Test
  void aListingInADirectoryKeepsItsLineNumbersAndLineEnds() throws IOException {
    run(1, true).record();
    project.write("ray/Trace.java", Story.SOURCE.replace("\n", "\r\n"));

    hotline("annotate", "--inlining", "-o", "out").out();

    List<String> lines = List.of(project.read("out/ray/Trace.java").split("\r\n"));
    assertThat(lines.get(23)).contains("return blend(x); /* ^ Trace.blend: direct call, C2");
    assertThat(lines.get(27)).contains("return blend(x) ^ x;");
  }

  @Test
  void anUnknownReasonIsShownAsGivenAndStaysText() throws IOException {
    Story story = new Story(project).compiles("trace", 4, 10);
    story.declines("trace", "shade", "too */ odd\n").samples(9, "C2 trace > C2 shade");
    story.samples(1, "C2 trace").deoptimizes("trace", "shade", "moon_phase", 3).record();

    hotline("annotate", "--inlining", "-o", "out").out();

    assertThat(project.read("out/ray/Trace.java"))
        .contains("90.0%, \"too *\\/ odd?\" */", "deoptimized 3 times, \"moon_phase\" */");
    assertThat(jsonReport("--inlining").json().at("/inlining/0/reason").asText())
        .isEqualTo("too */ odd\n");
  }

  @Test
  void aSourceThatIsMissingStillHasItsCalls() throws IOException {
    run(1, true).record();
    Files.delete(project.path("ray/Trace.java"));

    assertThat(hotline("annotate", "--inlining").out())
        .contains("^ line 24: Trace.blend: direct call, C2");
  }

  @Test
  void filtersApplyToTheCallers() throws IOException {
    run(1, true).record();

    JsonNode sites = jsonReport("--inlining", "-i", "ray.Trace.shade").json().get("inlining");

    assertThat(sites.valueStream().map(it -> it.get("line").asInt())).containsExactly(28);
  }

  @Test
  void samplesWithoutTiersSaySo() throws IOException {
    new Story(project).compiles("trace", 4, 10).samples(9, "JAVA trace > JAVA shade").record();

    assertThat(hotline("report", "--inlining").out())
        .contains("Not known: the samples do not tell compiled code from the interpreter");
  }

  @Test
  void viewsThatCannotShowItSaySo() {
    hotline("report", "--inlining", "--format", "stack").assertFailed(2, "text or json");
    hotline("annotate", "--inlining", "-a").assertFailed(2, "--source");
  }
}
