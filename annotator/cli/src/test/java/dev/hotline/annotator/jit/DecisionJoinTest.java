package dev.hotline.annotator.jit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DecisionJoinTest extends InWorkspace {
  private static final int SHADE = 21;
  private static final int HIT = 22;
  private static final int SQRT = 23;
  private static final int BLEND = 24;
  private static final int BLEND_IN_SHADE = 28;
  private static final int RECURSION = 32;

  private Story story;

  @BeforeEach
  void begin() throws IOException {
    story = new Story(project);
  }

  @Test
  void theCompilationThatRanLongestIsReportedThoughItsCalleeHasNoSample() throws IOException {
    story.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
    story.compiles("trace", 4, 20).inlines("trace", "shade", "inline (hot)");
    story.samples(30, "C1 trace > C1 shade").samples(500, "C2 trace").record();

    assertThat(callsAt(SHADE))
        .containsExactly(
            "#2 C2 shade inlined inline (hot) 0", "#1 C1 shade direct callee is too large 30");
  }

  @Test
  void codeGoesToTheCompilationWhoseInliningItShows() throws IOException {
    story.compiles("trace", 4, 10).inlines("trace", "shade", "inline (hot)");
    story.compiles("trace", 4, 20).declines("trace", "shade", "too big");
    story.runs(7, 500, "trace/shade").samples(90, "C2 trace").record();

    assertThat(callsAt(SHADE)).containsExactly("#1 C2 shade inlined inline (hot) 0");
  }

  @Test
  void codeDoesNotGoToACompilationThatEndedAfterItWasSampled() throws IOException {
    story.compiles("trace", 4, 10).declines("trace", "shade", "too big");
    story.compiles("trace", 4, 5000).declines("trace", "shade", "hot method too big");
    story.runs(7, 500, "trace").samples(90, "C2 trace");
    story.runs(8, 6000, "trace").samples(10, "C2 trace");
    story.samples(40, "C2 trace > C2 shade").record();

    assertThat(callsAt(SHADE))
        .containsExactly(
            "#1 C2 shade direct too big 40", "#2 C2 shade direct hot method too big 0");
  }

  @Test
  void codeFromBeforeAnAttachBorrowsNoReason() throws IOException {
    story.recorded.fact(Fact.SETTLED_NANOS, 0);
    story.compiles("trace", 4, 10).inlines("trace", "shade", "inline (hot)");
    story.runs(-7, 500, "trace/shade").samples(90, "C2 trace/shade").record();

    assertThat(callsAt(SHADE)).containsExactly("# C2 shade inlined  90");
    assertThat(report().get("notKnown").toString()).contains("compiled before the attach");
  }

  @Test
  void aCallerGoesToTheCompilationThatLeftTheCall() throws IOException {
    story.compiles("trace", 4, 10).declines("trace", "shade", "never executed");
    story.compiles("trace", 4, 20).inlines("trace", "shade", "inline (hot)");
    story.samples(70, "C2 trace > C2 shade").samples(20, "C2 trace/shade").record();

    assertThat(callsAt(SHADE))
        .containsExactly(
            "#1 C2 shade direct never executed 70", "#2 C2 shade inlined inline (hot) 20");
  }

  @Test
  void ofTwoCopiesThatRanEquallyLongTheOuterLeads() throws IOException {
    story.compiles("trace", 4, 10).inlines("trace", "shade", "inline (hot)");
    story.inlines("shade", "blend", "inline (hot)").declines("blend", "blend", "too big");
    story.inlines("trace", "blend", "inline (hot)").declines("blend", "blend", "too big");
    story.samples(50, "C2 trace/shade/blend > INTERPRETED blend");
    story.samples(50, "C2 trace/blend > INTERPRETED blend").record();

    assertThat(siteAt(RECURSION).at("/compilations/0/path").findValuesAsText("method"))
        .containsExactly("ray.Trace.trace", "ray.Trace.blend");
  }

  @Test
  void eachInlinePathHasItsOwnDecisionAndARecursionCountsOnce() throws IOException {
    story.compiles("trace", 4, 10).inlines("trace", "shade", "inline (hot)");
    story.inlines("shade", "blend", "inline (hot)").declines("blend", "blend", "too big");
    story.inlines("trace", "blend", "inline (hot)").inlines("blend", "blend", "inline (hot)");
    story.declines("blend", "blend", "recursive inlining is too deep");
    story.samples(60, "C2 trace/shade/blend > INTERPRETED blend");
    story.samples(25, "C2 trace/blend/blend > INTERPRETED blend").record();

    assertThat(callsAt(RECURSION))
        .containsExactly(
            "#1 C2 blend direct too big 60",
            "#1 C2 blend inlined inline (hot) 25",
            "#1 C2 blend direct recursive inlining is too deep 25");
    assertThat(siteAt(RECURSION).get("total").asInt()).isEqualTo(85);
    assertThat(siteAt(RECURSION).at("/compilations/0/path").findValuesAsText("method"))
        .containsExactly("ray.Trace.trace", "ray.Trace.shade", "ray.Trace.blend");
  }

  @Test
  void aCalleeThatIsParsedLateStillGetsItsDecisions() throws IOException {
    story.compiles("trace", 4, 10).inlines("trace", "shade", "inline (hot)");
    story.declines("trace", "blend", "too big").declines("shade", "blend", "exception method");
    story.samples(90, "C2 trace/shade > C2 blend").record();

    assertThat(callsAt(BLEND_IN_SHADE)).containsExactly("#1 C2 blend direct exception method 90");
  }

  @Test
  void aSiteWithTwoReceiversHasACallForEach() throws IOException {
    story.compiles("trace", 4, 10).inlines("trace", "Ball.hit", "inline (hot)");
    story.declines("trace", "Box.hit", "too big");
    story.samples(20, "C2 trace/Ball.hit").samples(30, "C2 trace > C2 Box.hit").record();

    assertThat(callsAt(HIT))
        .containsExactly(
            "#1 C2 Box.hit direct too big 30", "#1 C2 Ball.hit inlined inline (hot) 20");
  }

  @Test
  void whatC2DoesNotLogIsVirtualOrAnIntrinsic() throws IOException {
    story.compiles("trace", 4, 10).declines("trace", "blend", "too big");
    story.samples(20, "C2 trace > C2 Ball.hit").samples(30, "C2 trace > C1 Box.hit");
    story.samples(15, "C2 trace/[sqrt]").record();

    assertThat(callsAt(HIT)).containsExactly("#1 C2 Shape.hit virtual virtual call 50");
    assertThat(siteAt(HIT).get("receivers").valueStream().map(JsonNode::asText))
        .containsExactly("ray.Trace$Box.hit", "ray.Trace$Ball.hit");
    assertThat(callsAt(SQRT)).containsExactly("#1 C2 java.lang.Math.sqrt intrinsic intrinsic 15");
  }

  @Test
  void anEngineThatTellsNoTierStillFindsC1sCode() throws IOException {
    story.recorded.fact(Fact.ENGINE, "jfr");
    story.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
    story.declines("trace", "Shape.hit", "no static binding");
    story.compiles("trace", 4, 20).inlines("trace", "shade", "inline (hot)");
    story.samples(10, "C2 trace > C2 shade").samples(40, "C2 trace > C2 Box.hit").record();

    assertThat(callsAt(SHADE)).contains("#1 C1 shade direct callee is too large 10");
    assertThat(callsAt(HIT)).startsWith("#2 C2 Shape.hit virtual virtual call 40");
  }

  @Test
  void withoutALogTheStacksStillGiveOutcomes() throws IOException {
    story.samples(20, "C2 trace/shade").samples(30, "C2 trace > C2 blend");
    story.samples(40, "C2 trace > C2 Box.hit").record();

    assertThat(callsAt(SHADE)).containsExactly("# C2 shade inlined  20");
    assertThat(callsAt(BLEND)).containsExactly("# C2 blend direct  30");
    assertThat(callsAt(HIT)).containsExactly("# C2 Box.hit call  40");
    assertThat(report().get("notKnown").toString()).contains("record with --inlining");
  }

  @Test
  void theLimitIsThatWhichAppliedInThatJvm() throws IOException {
    story.limits.putAll(Map.of("MaxInlineSize", 35, "MinInlineFrequencyRatio", 0.0085));
    story.compiles("trace", 4, 10).declines("trace", "shade", "low call site frequency");
    story.declines("trace", "blend", "too big");
    story.samples(20, "C2 trace > C2 shade").samples(30, "C2 trace > C2 blend").record();

    assertThat(siteAt(BLEND).get("limit"))
        .hasToString("{\"flag\":\"FreqInlineSize\",\"value\":10,\"calleeBytes\":27}");
    assertThat(siteAt(SHADE).get("limit"))
        .hasToString("{\"flag\":\"MinInlineFrequencyRatio\",\"value\":0.0085}");
  }

  private JsonNode report() throws IOException {
    return jsonReport("--inlining").json();
  }

  private JsonNode siteAt(int line) throws IOException {
    return sitesAt(line).get(0);
  }

  private List<JsonNode> sitesAt(int line) throws IOException {
    return report()
        .get("inlining")
        .valueStream()
        .filter(it -> it.get("line").asInt() == line)
        .toList();
  }

  /** Each call's compilation, tier, callee, outcome, reason and time. */
  private List<String> callsAt(int line) throws IOException {
    return sitesAt(line).stream()
        .flatMap(site -> site.get("compilations").valueStream())
        .flatMap(
            code ->
                code.get("calls")
                    .valueStream()
                    .map(
                        call ->
                            String.join(
                                " ",
                                "#" + code.path("id").asText(),
                                code.get("tier").asText(),
                                call.get("callee").asText().replaceFirst("ray.Trace.", ""),
                                call.get("outcome").asText(),
                                call.path("reason").asText(),
                                call.get("total").asText())))
        .toList();
  }
}
