package dev.hotline.cli.damage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.ThreadMXBean;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Assertions;

/** Runs commands on bad input, and gathers each way in which one of them broke. */
final class Trial {
  /** The file that the views read. {@link #WHOLE} is its undamaged original. */
  static final String INPUT = "input";

  static final String WHOLE = "whole";
  static final List<String> VIEWS =
      List.of(
          "report input",
          "report --inlining input",
          "report --inlining --format json input",
          "report --format quickfix input whole",
          "annotate -s --inclusive --inlining input",
          "annotate -a -s input",
          "annotate --html page.html input",
          "export --lines input",
          "export --format pprof -o out.pb.gz input",
          "export --format flamegraph input",
          "diff whole input",
          "diff --format json input whole",
          "pin input");

  private static final int EFFORT = Integer.getInteger("effort", 1);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final Duration HANG = Duration.ofMinutes(1);
  // All that a command allocates, garbage included. On these small inputs that is a few MB.
  private static final long MOST_BYTES = 256 << 20;

  private final Workspace project;
  private final Map<String, String> faults = new LinkedHashMap<>();
  private int succeeded;

  /** One try, which draws all its choices from {@code random}. */
  interface Attempt {
    void make(Random random, String label) throws IOException;
  }

  Trial(Workspace project) {
    this.project = project;
  }

  /** Makes the tries, and fails with one example of each fault. */
  void repeat(int tries, Attempt attempt) throws IOException {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + (long) tries * EFFORT; seed++) {
      // The first numbers from neighbouring seeds are alike.
      attempt.make(new Random(seed * 0x9E3779B97F4A7C15L), "-Dseed=" + seed);
    }
    assertNoFault();
  }

  void assertNoFault() {
    assertThat(faults.values()).isEmpty();
    assertThat(succeeded).as("commands that got as far as a result").isPositive();
  }

  Outcome anyView(Random random, String label) {
    return run(label, Damage.pick(VIEWS, random).split(" "));
  }

  void everyView(String label) {
    VIEWS.forEach(view -> run(label, view.split(" ")));
  }

  Outcome run(String label, String... arguments) {
    String what = label + ", " + String.join(" ", arguments);
    return Assertions.assertTimeoutPreemptively(HANG, () -> judge(what, arguments), what);
  }

  private Outcome judge(String what, String[] arguments) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    Outcome outcome = project.hotline(arguments);
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    if (allocated > MOST_BYTES) {
      faults.putIfAbsent("memory " + arguments[0], what + ": allocated " + allocated + " bytes");
    }
    faultOf(outcome, List.of(arguments).contains("json") && arguments[0].equals("report"))
        .ifPresent(
            fault ->
                faults.putIfAbsent(
                    fault.replaceAll("(?<!java:\\d{0,3})\\d", ""), what + ": " + fault));
    succeeded += outcome.exit() == 0 ? 1 : 0;
    return outcome;
  }

  private static Optional<String> faultOf(Outcome outcome, boolean jsonReport) {
    List<String> lines = outcome.err().lines().toList();
    for (String line : lines) {
      if (!line.startsWith("hotline: ")
          || line.matches("hotline: (a bug in|out of memory).*|.*java\\.lang\\.\\w+Exception.*")) {
        return Optional.of(line);
      }
    }
    if (outcome.exit() != 0) {
      boolean remedied = !lines.isEmpty() && lines.get(lines.size() - 1).contains("; ");
      return remedied ? Optional.empty() : Optional.of("no cause and remedy in: " + outcome.err());
    }
    return jsonReport ? faultOfSums(new String(outcome.bytes(), UTF_8)) : Optional.empty();
  }

  private static Optional<String> faultOfSums(String json) {
    JsonNode report;
    try {
      report = new ObjectMapper().readTree(json);
    } catch (IOException e) {
      return Optional.of("the report is not JSON");
    }
    List<Long> selves = new ArrayList<>();
    report.get("lines").forEach(row -> selves.add(row.get("self").asLong()));
    report.get("other").forEach(row -> selves.add(row.get("self").asLong()));
    return selves.stream().allMatch(self -> self >= 0)
            && selves.stream().mapToLong(self -> self).sum() == report.get("weight").asLong()
        ? Optional.empty()
        : Optional.of("the selves do not add up to the weight");
  }
}
