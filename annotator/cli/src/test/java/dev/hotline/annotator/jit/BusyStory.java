package dev.hotline.annotator.jit;

import dev.hotline.cli.fixture.Workspace;
import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/**
 * A profile with all that the views of inlining and counts show, for the tests of other packages.
 */
public final class BusyStory {
  private BusyStory() {}

  /** Puts its source into a project, and returns two runs. */
  public static byte[] profile(Workspace project) throws IOException {
    for (int repeat = 1; repeat <= 2; repeat++) {
      Story story = new Story(project);
      story.compiles("trace", 3, 10).declines("trace", "shade", "callee is too large");
      story.compiles("trace", 4, 20).inlines("trace", "shade", "inline (hot)");
      story.inlines("shade", "blend", "inline (hot)").declines("trace", "blend", "too big");
      story.deoptimizes("trace", "shade", "unstable_if", 3).samples(9, "INTERPRETED trace");
      story.samples(50, "C1 trace > C1 shade").runs(7, 1000, "trace/shade/blend", "trace");
      story.samples(300 * repeat, "C2 trace/shade/blend").samples(200, "C2 trace > C2 blend");
      story.samples(40, "C2 trace > C2 Ball.hit").samples(20, "C2 trace > C2 Box.hit");
      Method shade = new Method("ray.Trace", "shade", "(J)J");
      story
          .recorded
          .fact(Fact.SERIES, "nightly")
          .fact(Fact.REPEAT, repeat)
          .fact(Fact.COUNTED, "ray.*")
          .fact(Fact.JVM_FLAGS, "-XX:CompileCommand=inline,ray.Trace::shade")
          .fact(Fact.DIRECTIVES, "{match: \"ray.Trace::trace\", inline: \"-ray.Trace::blend\"}")
          .block(
              new Counts(
                  List.of(new MethodCounts(0, shade, 5000, 700, Map.of(28, 700L))),
                  Map.of("ray.Huge", "it is too big; split it")));
      story.record();
    }
    return Files.readAllBytes(project.path("profile.hotline"));
  }
}
