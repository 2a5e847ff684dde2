package dev.hotline.annotator.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Records sides, and compares them. */
abstract class Diffs extends InWorkspace {
  /** A run with so many samples on line 1, 2 and so on. */
  static Recorded run(int... samples) {
    Recorded run = new Recorded();
    for (int line = 1; line <= samples.length; line++) {
      run.add(samples[line - 1], "com.acme.Scan.step" + line + ":" + line);
    }
    return run;
  }

  void record(String name, Recorded... runs) throws IOException {
    for (int run = 0; run < runs.length; run++) {
      runs[run].fact(Fact.SERIES, name).fact(Fact.REPEAT, run + 1).writeTo(project.path(name));
    }
  }

  void thrice(String name, IntFunction<Recorded> run) throws IOException {
    record(name, run.apply(0), run.apply(1), run.apply(2));
  }

  JsonNode diff(String... arguments) throws IOException {
    return hotline(
            Stream.concat(Stream.of("diff", "--format", "json"), Stream.of(arguments))
                .toArray(String[]::new))
        .json();
  }

  Outcome gate(String before, String after) {
    return hotline("diff", "--fail-above", "10%", before, after);
  }

  /** What a gate prints, which has to have failed. */
  String failure(String before, String after) {
    Outcome outcome = gate(before, after);
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(3);
    return new String(outcome.bytes(), UTF_8);
  }

  /** The own lines that changed significantly, as {@code 12: -80%}. */
  static List<String> changed(JsonNode diff) {
    return diff.get("own")
        .valueStream()
        .filter(line -> line.get("significant").asBoolean())
        .map(line -> line.get("line") + ": " + percentOf(line))
        .toList();
  }

  static String percentOf(JsonNode figures) {
    double before = figures.get("before").asDouble();
    return before == 0
        ? "new"
        : "%+d%%".formatted(Math.round(100 * (figures.get("after").asDouble() / before - 1)));
  }
}
