package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.render.html.WrittenPage;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Views of {@code live}. */
class LiveObjectsTest extends InWorkspace {
  private static Recorded nothing() {
    return new Recorded()
        .of(Event.LIVE, 1 << 20)
        .fact(Fact.INTERVAL_NANOS, 0)
        .fact(Fact.EVENT_COUNT, 1 << 20);
  }

  /** Line 1 keeps so many objects from each quarter, and line 2 has a cache that filled at once. */
  private static Recorded leaking(int each) {
    Recorded recorded = nothing().add(40, mark("[J", 0), line(2));
    for (int quarter = 0; quarter < Allocated.QUARTERS; quarter++) {
      recorded.add(3 * each / 4, mark("[B", quarter), line(1));
      recorded.add(each / 4, mark("Ljava/util/HashMap$Node;", quarter), line(1));
    }
    return recorded;
  }

  private static Frame mark(String type, int quarter) {
    return Allocated.surviving(Allocated.markOf(type), quarter, false);
  }

  private static Frame line(int number) {
    return new Frame(new Method("A", "f", "()V"), number, number, FrameKind.JAVA);
  }

  @Test
  void eachViewNamesTheClassesAndSaysWhetherALineKeptGrowing() throws IOException {
    project.record(leaking(20));

    JsonNode leak = jsonReport("--own", "A").json().get("own").get(0);

    assertThat(leak.get("growth").asText()).isEqualTo("growing");
    assertThat(leak.get("byQuarter")).map(JsonNode::asInt).hasSize(4).containsOnly(20 << 20);
    assertThat(leak.get("classes").findValuesAsText("name"))
        .containsExactly("byte[]", "java.util.HashMap$Node");
    assertThat(jsonReport().json().get("lines").findValuesAsText("growth"))
        .containsExactly("growing", "steady");
    assertThat(hotline("report").out())
        .contains("120 MiB still reachable", "growing, byte[] and HashMap$Node", "steady, long[]");
    assertThat(hotline("why", "A.java:1").out())
        .contains("kept growing", "60 MiB", "20 MiB", "last quarter")
        .doesNotContain("Calls");
  }

  @Test
  void thePageHasEachLinesClassesAndGrowth() throws IOException {
    project.record(leaking(20));
    WrittenPage page = WrittenPage.of(project, "--own", "A");
    JsonNode lines = page.part("index").get("lines");
    JsonNode stacks = page.part("stacks");

    assertThat(lines.findValuesAsText("word"))
        .containsExactly("growing", "growing", "steady", "steady");
    assertThat(lines.at("/0/askedLive/quarters"))
        .map(JsonNode::asInt)
        .hasSize(4)
        .containsOnly(20 << 20);
    assertThat(stacks.at("/charges/allocated"))
        .map(word -> stacks.at("/words/" + word).asText())
        .containsExactlyInAnyOrder("byte[]", "java.util.HashMap$Node", "long[]");
  }

  @Test
  void whatMayBeGarbageIsNeverCalledReachableOrGrowing() throws IOException {
    project.record(leaking(20).fact(Fact.UNCONFIRMED, "the collector took too long"));

    assertThat(hotline("report").out())
        .contains("not yet collected", "may be garbage, byte[]")
        .doesNotContain("still reachable", "growing");
    assertThat(jsonReport().err()).contains("the collector took too long", "GC.run");
  }

  @Test
  void onlyARecordingThatEndedSaysThatNothingIsLive() throws IOException {
    nothing().killed().writeTo(project.path("killed"));
    nothing().writeTo(project.path("ended"));

    hotline("report", "killed").assertFailed(1, "lacks the end");
    hotline("report", "ended").assertFailed(1, "no sampled object was still reachable");
  }

  @Test
  void theExportsKeepTheClassesAndPprofIsReadAgain() throws IOException {
    project.record(leaking(20));

    hotline("export", "--format", "pprof", "-o", "live.pb.gz");

    assertThat(hotline("export").out()).contains("A.f;new byte[] " + (60 << 20));
    JsonNode again = jsonReport("live.pb.gz").json();
    assertThat(again.get("event").asText()).isEqualTo("live");
    assertThat(again.get("lines").get(0).get("classes").get(0).get("self").asInt())
        .isEqualTo(60 << 20);
  }

  @Test
  void diffShowsTheLineThatKeepsMore() throws IOException {
    leaking(4).writeTo(project.path("before.hotline"));
    leaking(80).writeTo(project.path("after.hotline"));

    assertThat(hotline("diff", "before.hotline", "after.hotline").out())
        .containsPattern("16 MiB +320 MiB.*A.java:1");
  }
}
