package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who gets a sample whose innermost frame has no line. */
class SelfTest extends InWorkspace {
  @ParameterizedTest
  @CsvSource({
    "jlong_disjoint_arraycopy, A.java:1",
    "java.lang.System.arraycopy, A.java:1",
    "A$$Lambda$14/0x0000000801001200.run, A.java:1",
    "jdk.proxy1.$Proxy4.call, A.java:1",
    "A.inC, A.java:1",
    "A.g, A.java:0",
    "lib.Stripped.g, lib/Stripped.java:0",
  })
  void glueBelongsToItsCallerAndJavaCodeToLineZero(String innermost, String line)
      throws IOException {
    project.record(new Recorded().type("A", "A.java", "", "inC").add(3, "A.f:1", innermost));
    assertThat(jsonReport().selves()).isEqualTo(Map.of(line, 3L));
  }

  @Test
  void timeOutsideTheProgramHasRowsOfItsOwn() throws IOException {
    project.record(
        new Recorded()
            .add(1)
            .add(1, "dev.hotline.agent.Agent.premain:9", "java.util.HashMap.get:5")
            .add(1, "A.f:1", "dev.hotline.agent.counters.ProbeTransformer.transform:9")
            .on("hotline-organizer")
            .add(4, "java.util.HashMap.get:5")
            .on("G1 Conc#0")
            .add(8)
            .on("C1 CompilerThre")
            .add(16)
            .on("VM Thread")
            .add(32));

    assertThat(jsonReport().selves())
        .isEqualTo(
            Map.of("No Java frame", 1L, "Hotline agent", 6L, "GC", 8L, "JIT", 16L, "JVM", 32L));
    assertThat(jsonReport().totals()).isEmpty();
  }

  @Test
  void timeInAnUnloadedClassIsNotItsCallersSelf() throws IOException {
    project.record(
        new Recorded()
            .add(1, "A.f:1", "stale_jmethodID")
            .add(2, "A.f:1", "stale_jmethodID", "memcpy")
            .add(4, "A.f:1", "stale_jmethodID", "B.g:2"));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("Unloaded classes", 3L, "B.java:2", 4L));
    assertThat(jsonReport().totals()).containsEntry("A.java:1", 7L);
    assertThat(jsonReport("--charge-to", "A").selves()).containsEntry("A.java:1", 7L);
  }

  @Test
  void deepRecursionNeedsNoDeepStackOfOurs() throws IOException {
    project.record(
        new Recorded().add(2, Collections.nCopies(50_000, "A.f:1").toArray(String[]::new)));
    assertThat(jsonReport().totals()).isEqualTo(Map.of("A.java:1", 2L));
  }
}
