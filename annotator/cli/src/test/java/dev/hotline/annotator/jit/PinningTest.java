package dev.hotline.annotator.jit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The commands that build on the JIT's decisions: {@code pin}, forcing and {@code diff}. */
class PinningTest extends InWorkspace {
  private Story run(int repeat, boolean inlinesShade) throws IOException {
    Story story = new Story(project);
    story.recorded.fact(Fact.SERIES, "a").fact(Fact.REPEAT, repeat);
    story.compiles("trace", 4, 20);
    if (inlinesShade) {
      story.inlines("trace", "shade", "inline (hot)").samples(300, "C2 trace/shade");
    } else {
      story.declines("trace", "shade", "hot method too big").samples(500, "C2 trace > C2 shade");
    }
    story.declines("trace", "blend", "hot method too big").samples(200, "C2 trace > C2 blend");
    story.samples(40, "C2 trace > C2 Ball.hit").samples(20, "C2 trace > C2 Box.hit");
    return story;
  }

  private void keepAs(String name) throws IOException {
    Files.move(project.path("profile.hotline"), project.path(name));
  }

  @Test
  void pinRepeatsTheFastestWholeRunAndNamesWhatItCannot() throws IOException {
    run(1, false).runs(0, 1000, "trace").record();
    run(2, true).record();
    Story failed = new Story(project).samples(9, "INTERPRETED trace");
    failed.recorded.fact(Fact.CUT_SHORT, "exited with 1");
    failed.record();

    Outcome pin = hotline("pin");

    Golden.check("pins.json", pin.out(), project);
    assertThat(pin.err())
        .contains("run 2 of 3", "cannot pin the call of ray.Trace$Shape.hit at Trace.java:22");
    assertThat(hotline("pin", "--run", "1").out()).contains("-ray.Trace::shade(J)J");
    hotline("pin", "--run", "4").assertFailed(1, "no run 4", "3 runs");
  }

  @Test
  void aCalleeThatIsInlinedAtOneHotSiteAndCalledAtAnotherIsNotPinned() throws IOException {
    Story story = new Story(project).compiles("trace", 4, 20);
    story.inlines("trace", "shade", "inline (hot)").inlines("shade", "blend", "inline (hot)");
    story.declines("trace", "blend", "too big");
    story.samples(300, "C2 trace/shade/blend").samples(300, "C2 trace > C2 blend").record();

    Outcome pin = hotline("pin");

    assertThat(pin.out()).contains("+ray.Trace::shade").doesNotContain("blend");
    assertThat(pin.err()).contains("blend at Trace.java:24", "blend at Trace.java:28");
  }

  @Test
  void anInlinedCallerGetsItsPinsForWhenItIsCompiledByItself() throws IOException {
    Story story = new Story(project).compiles("trace", 4, 20);
    story.inlines("trace", "shade", "inline (hot)").declines("shade", "blend", "too big");
    story.samples(600, "C2 trace/shade > C2 blend").record();

    JsonNode directives = hotline("pin").json();

    assertThat(directives).hasSize(2);
    assertThat(directives.at("/1/match").asText()).isEqualTo("ray.Trace::shade(J)J");
    assertThat(directives.at("/1/c2/inline")).hasToString("[\"-ray.Trace::blend(J)J\"]");
  }

  @Test
  void aRunWithNoCompiledCallHasNothingToPin() throws IOException {
    new Story(project).samples(600, "INTERPRETED trace").record();

    hotline("pin", "-o", "pins.json").assertFailed(1, "no hot call");
    assertThat(project.path("pins.json")).doesNotExist();
  }

  @Test
  void theReportSaysWhichForcedDecisionsHeldAndWhyNot() throws IOException {
    Story story = run(1, true);
    story
        .recorded
        .fact(
            Fact.JVM_FLAGS,
            "-XX:CompileCommand=quiet -XX:CompileCommand=inline,ray.Trace::shade"
                + " -XX:CompileCommand=inline,ray.Trace$Ball::hit"
                + " -XX:CompileCommand=dontinline,Trace::blend")
        .fact(
            Fact.DIRECTIVES,
            """
            [{match: "ray.Trace::trace", c2: {inline: ["+ray.Trace::shade", "-ray.Trace::blend"]}},
             {match: "ray.Trace::trace", c1: {inline: "+ray.Trace::blend"}}]""");
    story.record();

    Outcome report = hotline("report");

    String text = report.out();
    Golden.check("forced.txt", text.substring(text.indexOf("Forced decisions")), project);
    assertThat(report.err()).contains("Trace::blend matched nothing", "it is ray.Trace::blend");
    assertThat(jsonReport().json().get("forced").findValuesAsText("held"))
        .containsExactly("true", "false", "false", "true", "false");
  }

  @Test
  void diffListsACallThatMostRunsDecidedOtherwise() throws IOException {
    run(1, true).record();
    run(2, true).record();
    keepAs("a");
    run(1, true).record();
    run(2, false).record();
    run(3, false).record();
    keepAs("b");

    Outcome text = hotline("diff", "a", "b");
    JsonNode calls = hotline("diff", "--format", "json", "a", "b").json().get("inlining");

    Golden.check(
        "diff-inlining.txt", text.out().replaceAll("(?s).*(Calls.*\n)\nBefore.*", "$1"), project);
    assertThat(text.err()).contains("the runs of b differ in what they inlined, at Trace.java:21");
    assertThat(calls).hasSize(1);
    assertThat(calls.at("/0/callee").asText()).isEqualTo("ray.Trace.shade");
    assertThat(calls.findValuesAsText("reason"))
        .containsExactly("inline (hot)", "hot method too big");
    assertThat(hotline("diff", "--format", "json", "b", "b").json().get("inlining")).isEmpty();
  }

  @Test
  void whatC1DeclinedAndC2InlinedIsNoChange() throws IOException {
    Story early = new Story(project).compiles("trace", 3, 10);
    early.declines("trace", "shade", "callee is too large").samples(600, "C1 trace > C1 shade");
    early.record();
    keepAs("a");
    run(1, true).record();

    assertThat(hotline("diff", "--format", "json", "a", "profile.hotline").json().get("inlining"))
        .isEmpty();
  }
}
