package dev.hotline.annotator.jit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.render.html.WrittenPage;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The times by which the HTML page makes the figures of inlining follow a selection. */
class CallTimesTest extends InWorkspace {
  private static final long LATER = 5_000_000_000L;

  @Test
  void eachCallAndEachReceiverHasTheTimesOfItsSamplesInAllRuns() throws IOException {
    for (int run = 1; run <= 2; run++) {
      Story story = new Story(project);
      story.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
      story.compiles("trace", 4, 20).inlines("trace", "shade", "inline (hot)");
      story.at(1000).samples(60, "C1 trace > C1 shade").samples(5, "C2 trace/shade");
      story.samples(40, "C2 trace > C2 Ball.hit").samples(1, "C2 trace > C2 Box.hit");
      story.at(9000).samples(100 * run, "C2 trace/shade");
      story.samples(2, "C2 trace > C2 Ball.hit").samples(20, "C2 trace > C2 Box.hit").record();
    }

    assertThat(figuresOn(21)).containsExactly("C2 inlined 310 300", "C1 direct call 120 0");
    assertThat(figuresOn(22))
        .containsExactly(
            "C2 virtual call 126 44", "ray.Trace$Ball.hit 84 4", "ray.Trace$Box.hit 42 40");
  }

  @Test
  void aSampleCountsOnceThoughARecursionHasItInSeveralCompilations() throws IOException {
    Story story = new Story(project);
    story.compiles("trace", 4, 10).inlines("trace", "blend", "inline (hot)");
    story.declines("blend", "blend", "too big");
    story.compiles("blend", 4, 20).declines("blend", "blend", "too big");
    story.at(1000).samples(7, "C2 trace/blend > C2 blend");
    story.at(9000).samples(50, "C2 trace/blend > C2 blend > C2 blend > C2 blend").record();

    assertThat(figuresOn(32)).containsExactly("C2 direct call 57 50");
  }

  /** Each call and receiver, with its weight and the later part of that. */
  private List<String> figuresOn(int line) throws IOException {
    WrittenPage page = WrittenPage.of(project);
    List<String> figures = new ArrayList<>();
    for (JsonNode call : page.part("inlining").at("/lines/0:" + line + "/calls")) {
      assertThat(page.weightFrom(0, call)).isEqualTo(call.get("weight").asLong());
      figures.add(
          "%s %s %s %d"
              .formatted(
                  call.get("tier").asText(),
                  call.get("outcome").asText(),
                  call.get("weight"),
                  page.weightFrom(LATER, call)));
      for (JsonNode it : call.get("receivers")) {
        figures.add(
            it.get("name").asText() + " " + it.get("self") + " " + page.weightFrom(LATER, it));
      }
    }
    return figures;
  }
}
