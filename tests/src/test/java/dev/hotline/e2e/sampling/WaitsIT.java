package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The waits that no signal and no event of the JVM shows. */
class WaitsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void needsAsyncProfiler() {
    Host.assumeAllows("ctimer");
  }

  private static Jdk withVirtualThreads() {
    int feature = Jdks.each().max().orElseThrow();
    assumeTrue(feature >= 21, "JDK " + feature + " has no virtual threads");
    return Jdks.of(feature);
  }

  @Test
  void virtualThreadsThatWaitedBeforeAnAttachHaveTheirSharesAndKinds() throws Exception {
    Jdk jdk = withVirtualThreads();
    // Before JDK 24, those at the monitor would take every carrier.
    boolean monitors = jdk.feature() >= 24;
    String kinds = "sleep,queue,lock,socket" + (monitors ? ",monitor" : "");
    attachTo(box.java(jdk, "Crowds", kinds, 25), "wall,lock");

    ParsedReport wall = box.report("--event", "wall").whole();
    ParsedReport lock = box.report("--event", "lock").whole();

    for (String kind : kinds.split(",", -1)) {
      assertThreeToOne(wall, kind, monitors ? 5 : 4);
      assertThat(line(wall, "Crowds", "more " + kind).required("cause").asText())
          .isEqualTo(kind.replace("monitor", "lock"));
    }
    String waiter = "Crowds.java:" + box.lineOf("Crowds", "more queue");
    assertThat(box.hotline("why", "--event", "wall", waiter).succeeded().out())
        .contains("Another thread has yet to deliver")
        .doesNotContain("less often");
    assertThreeToOne(lock, "lock", monitors ? 2 : 1);
    assertThat(lock.json().required("weight").asDouble() / elapsed(lock))
        .as("the threads that wait for a lock")
        .isCloseTo(monitors ? 200 : 100, within(monitors ? 50.0 : 25.0));
    assertThat(wall.warnings()).noneMatch(warning -> warning.contains("virtual threads"));
  }

  @Test
  void aHundredThousandAreWeighedUpFromAFew() throws Exception {
    String log = "-Xlog:safepoint:file=stops.log";
    attachTo(box.java(withVirtualThreads(), log, "Crowds", "sleep,lock", 12_500), "wall");

    ParsedReport wall = box.report().whole();

    assertThreeToOne(wall, "sleep", 2);
    assertThreeToOne(wall, "lock", 2);
    assertThat(nanosOf(wall, wall.json().required("weight").asLong()) / elapsed(wall))
        .as("the threads")
        .isCloseTo(100_000, within(30_000.0));
    assertThat(box.file("stops.log")).content().doesNotContain("StackTrace");
  }

  @Test
  void briefWaitsOfBriefThreadsAreCountedOnceAndPinningIsNamed() throws Exception {
    Jdk jdk = withVirtualThreads();
    String out =
        box.exec(box.java(jdk, Sandbox.agent("event=wall+lock"), "Callers", 2000))
            .succeeded()
            .out();
    List<Double> nanos = Stream.of(out.strip().split(" ", -1)).map(Double::valueOf).toList();

    ParsedReport wall = box.report("--event", "wall").whole();
    ParsedReport lock = box.report("--event", "lock").whole();

    List<String> lines = List.of("for the lock", "for the monitor");
    double forLocks = nanos.get(2) + nanos.get(3);
    assertThat(selves(lock, lines) / forLocks).isBetween(0.7, 1.2);
    assertThat(nanosOf(wall, selves(wall, lines)) / forLocks).isBetween(0.7, 1.2);
    String warnings = String.join("\n", wall.warnings());
    assertThat(warnings)
        .containsPattern(pinAt("in the initializer") + "[^)]* in a class initializer");
    assertThat(warnings.matches("(?s).*" + pinAt("with the monitor") + "[^)]* in synchronized.*"))
        .isEqualTo(jdk.feature() < 24);
  }

  @OnEachJdk
  void aDeadlockThatOutlastsTheRunIsThereAndALongWaitCountsOnce(int jdk) throws Exception {
    String out =
        box.exec(box.java(Jdks.of(jdk), Sandbox.agent("event=lock"), "Deadlock")).succeeded().out();
    double nanos = Double.parseDouble(out.lines().toList().get(1));

    ParsedReport report = box.report().whole();

    assertThat(self(report, "Deadlock", "ends") / nanos).isBetween(0.85, 1.1);
    assertThat(self(report, "Deadlock", "on monitors") / nanos).isBetween(1.7, 2.5);
    assertThat(self(report, "Deadlock", "on locks") / nanos).isBetween(1.7, 2.5);
  }

  @Test
  void aDeadlockFromBeforeAnAttachIsThere() throws Exception {
    attachTo(box.java(Jdks.target(), "Deadlock", "stay"), "lock");

    ParsedReport report = box.report().whole();

    assertThat(self(report, "Deadlock", "on monitors") / elapsed(report)).isBetween(1.7, 2.1);
    assertThat(self(report, "Deadlock", "on locks") / elapsed(report)).isBetween(1.7, 2.1);
  }

  private void attachTo(List<String> command, String events) throws Exception {
    Running target = box.start(command).awaitOutput("ready");
    box.hotline("attach", target.pid(), "--event", events, "--duration", "2s").succeeded();
  }

  /** Takes how many kinds of wait share the samples equally. */
  private void assertThreeToOne(ParsedReport report, String kind, int kinds) throws IOException {
    double more = self(report, "Crowds", "more " + kind);
    double less = self(report, "Crowds", "less " + kind);
    // Weights vary from round to round, which doubles the variance.
    double samples = (double) report.samples() / kinds / 2;
    assertThat(more / (more + less))
        .as("%s in %d samples", kind, report.samples())
        .isCloseTo(0.75, within(4 * Math.sqrt(0.75 * 0.25 / samples)));
  }

  private String pinAt(String comment) throws IOException {
    return "Callers.java:" + box.lineOf("Callers", comment) + " ";
  }

  private double selves(ParsedReport report, List<String> comments) throws IOException {
    double sum = 0;
    for (String comment : comments) {
      sum += self(report, "Callers", comment);
    }
    return sum;
  }

  private double self(ParsedReport report, String program, String comment) throws IOException {
    return line(report, program, comment).required("self").asDouble();
  }

  private JsonNode line(ParsedReport report, String program, String comment) throws IOException {
    return report.own(box.lineOf(program, comment));
  }

  private static double nanosOf(ParsedReport wall, double weight) {
    return weight * wall.recording().required("intervalNanos").asDouble();
  }

  private static double elapsed(ParsedReport report) {
    return report.recording().required("elapsedNanos").asDouble();
  }
}
