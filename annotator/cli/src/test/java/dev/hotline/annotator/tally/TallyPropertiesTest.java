package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The tally against a naive sum, on stacks from so few frames that most of them recurse. */
class TallyPropertiesTest {
  record Call(String type, String method, int line) {
    String file() {
      return type.split("\\$")[0] + ".java";
    }

    String place() {
      return file() + ":" + line;
    }

    String name() {
      return type + "." + method;
    }

    String frame() {
      return name() + ":" + line;
    }
  }

  /** The calls are outermost first. */
  record Stack(List<Call> calls, int count, int millis) {}

  @Provide
  Arbitrary<List<Stack>> profiles() {
    Arbitrary<Call> calls =
        Combinators.combine(
                Arbitraries.of("A", "A$1", "B"),
                Arbitraries.of("f", "g"),
                Arbitraries.integers().between(1, 3))
            .as(Call::new);
    return Combinators.combine(
            calls.list().ofMaxSize(8),
            Arbitraries.integers().between(1, 50),
            Arbitraries.integers().between(0, 999))
        .as(Stack::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(25);
  }

  @Provide
  Arbitrary<String> views() {
    return Arbitraries.of("", "-t 30", "-e f", "--include-file B.java", "--charge-to B -i g -t 10");
  }

  @Property(tries = 100, seed = "1")
  void selvesAddUpToTheWeight(@ForAll("profiles") List<Stack> stacks, @ForAll("views") String view)
      throws IOException {
    JsonNode report = run(stacks, "report --format json " + view).json();
    long weight = stacks.stream().mapToLong(Stack::count).sum();

    assertThat(report.get("weight").asLong()).isEqualTo(weight);
    for (String table : List.of("lines", "methods", "files")) {
      assertThat(selfOf(report.get(table)) + selfOf(report.get("other"))).isEqualTo(weight);
      assertThat(report.get(table).findValues("self").stream().map(self -> -self.asLong()))
          .isSorted();
    }
  }

  @Property(tries = 100, seed = "2")
  void totalCountsASampleOnce(@ForAll("profiles") List<Stack> stacks) throws IOException {
    Outcome report = run(stacks, "report --format json");

    assertThat(report.totals()).isEqualTo(totals(stacks, Call::place));
    assertThat(totals(report.json(), "methods", "method")).isEqualTo(totals(stacks, Call::name));
    assertThat(totals(report.json(), "files", "file")).isEqualTo(totals(stacks, Call::file));
  }

  @Property(tries = 100, seed = "3")
  void selfGoesToTheInnermostMatchOrElseTheInnermostFrame(
      @ForAll("profiles") List<Stack> stacks, @ForAll boolean charge) throws IOException {
    Map<String, Long> expected = new HashMap<>();
    for (Stack stack : stacks) {
      List<Call> matches =
          stack.calls().stream().filter(c -> charge && c.type().equals("B")).toList();
      List<Call> calls = matches.isEmpty() ? stack.calls() : matches;
      String row = calls.isEmpty() ? "No Java frame" : calls.get(calls.size() - 1).place();
      expected.merge(row, (long) stack.count(), Long::sum);
    }
    assertThat(run(stacks, "report --format json" + (charge ? " --charge-to B" : "")).selves())
        .isEqualTo(expected);
  }

  @Property(tries = 100, seed = "4")
  void exportsOfRangesThatMeetHoldEachStackOnce(@ForAll("profiles") List<Stack> random)
      throws IOException {
    List<Stack> stacks = new ArrayList<>(random);
    stacks.addAll(List.of(new Stack(List.of(), 1, 0), new Stack(List.of(), 1, 999)));
    Map<String, Long> expected = new HashMap<>();
    for (Stack stack : stacks) {
      String row = stack.calls().isEmpty() ? "[No Java frame]" : String.join(";", framesOf(stack));
      expected.merge(row, (long) stack.count(), Long::sum);
    }
    Map<String, Long> exported = new HashMap<>();
    for (String range : List.of("--to 450ms", "--from 450ms")) {
      for (String row : run(stacks, "export --lines " + range).out().split("\n")) {
        int space = row.lastIndexOf(' ');
        exported.merge(row.substring(0, space), Long.valueOf(row.substring(space + 1)), Long::sum);
      }
    }
    assertThat(exported).isEqualTo(expected);
  }

  private static Outcome run(List<Stack> stacks, String command) throws IOException {
    Recorded recording = new Recorded();
    stacks.forEach(stack -> recording.atMillis(stack.millis()).add(stack.count(), framesOf(stack)));
    Workspace workspace = new Workspace(Files.createTempDirectory("hotline-test"));
    try {
      workspace.record(recording);
      return workspace.hotline(command.split(" "));
    } finally {
      Files.deleteIfExists(workspace.path("profile.hotline"));
      Files.delete(workspace.root());
    }
  }

  private static String[] framesOf(Stack stack) {
    return stack.calls().stream().map(Call::frame).toArray(String[]::new);
  }

  private static long selfOf(JsonNode rows) {
    return rows.findValues("self").stream().mapToLong(JsonNode::asLong).sum();
  }

  private static Map<String, Long> totals(List<Stack> stacks, Function<Call, String> key) {
    Map<String, Long> totals = new HashMap<>();
    for (Stack stack : stacks) {
      stack.calls().stream()
          .map(key)
          .distinct()
          .forEach(name -> totals.merge(name, (long) stack.count(), Long::sum));
    }
    return totals;
  }

  private static Map<String, Long> totals(JsonNode report, String table, String key) {
    Map<String, Long> totals = new HashMap<>();
    report.get(table).forEach(row -> totals.put(row.get(key).asText(), row.get("total").asLong()));
    return totals;
  }
}
