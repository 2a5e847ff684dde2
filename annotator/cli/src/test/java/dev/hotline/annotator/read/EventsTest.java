package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Views of the events other than CPU time. */
class EventsTest extends InWorkspace {
  private static final String PARK = "java.util.concurrent.locks.LockSupport.park:211";
  private static final String NO_CODE = "it has no code; record it again";

  private static Recorded allocations() {
    return new Recorded()
        .of(Event.ALLOC, 1 << 20)
        .fact(Fact.INTERVAL_NANOS, 0)
        .fact(Fact.EVENT_COUNT, 1 << 19)
        .fact(Fact.NO_CODE, NO_CODE)
        .add(768, "A.f:1")
        .add(256, "A.f:2", "java.util.Arrays.copyOf:30");
  }

  private static Recorded waits() {
    return new Recorded().of(Event.LOCK, 500_000_000).add(3, "A.f:3", PARK).add(1, PARK);
  }

  @Test
  void allocationIsInBytesInEveryViewAndHasNoneOfTheWarningsAboutCpuTime() throws IOException {
    project.record(allocations());

    JsonNode json = jsonReport().json();

    assertThat(json.get("event").asText()).isEqualTo("alloc");
    assertThat(json.get("unit").asText()).isEqualTo("bytes");
    assertThat(json.get("samples").asLong()).isEqualTo(1024);
    assertThat(json.get("warnings")).isEmpty();
    assertThat(json.has("samplesPerCpuSecond")).isFalse();
    assertThat(jsonReport().selves())
        .isEqualTo(Map.of("A.java:1", 768L << 20, "java/util/Arrays.java:30", 256L << 20));
    assertThat(hotline("report").out())
        .contains("1024 samples of 1 GiB allocated", "one for every 512 KiB", "768 MiB  75.0%");
    assertThat(hotline("annotate").out())
        .contains("Counted alloc events, count 524288 (bytes)", "Figures are in bytes");
    assertThat(hotline("export").out()).contains("A.f " + (768L << 20));
  }

  @Test
  void aWaitGoesToTheInnermostLineOutsideTheJdkUnlessTheUserChooses() throws IOException {
    project.record(waits());
    String park = "java/util/concurrent/locks/LockSupport.java:211";

    assertThat(jsonReport().selves())
        .isEqualTo(Map.of("A.java:3", 1_500_000_000L, park, 500_000_000L));
    assertThat(jsonReport("--charge-to", "*").selves()).isEqualTo(Map.of(park, 2_000_000_000L));
    assertThat(hotline("report").out()).contains("4 samples of 2 s spent waiting for locks");
    // Four long waits are measured, and are worth 2,000 samples of a millisecond.
    assertThat(jsonReport().json().get("warnings")).isEmpty();
    assertThat(jsonReport().json().at("/lines/0/errorPoints").asDouble()).isEqualTo(1.9);
  }

  @Test
  void aWaitInAnUnloadedClassIsNotItsCallers() throws IOException {
    project.record(
        new Recorded().of(Event.WALL, 1).add(9, "A.f:3", "stale_jmethodID", PARK, "[waiting]"));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("Unloaded classes", 9L));
  }

  @Test
  void wallTimeOfARunningThreadStaysOnItsLineAndAloneIsSaidToBeUncorrected() throws IOException {
    Recorded waiting =
        new Recorded()
            .of(Event.WALL, 100)
            .fact(Fact.NO_CODE, NO_CODE)
            .add(9, "A.f:3", PARK, "[waiting]");
    waiting.writeTo(project.path("waiting.hotline"));
    project.record(waiting.add(3, "A.f:4", "java.util.HashMap.get:556"));

    assertThat(jsonReport().selves())
        .isEqualTo(Map.of("A.java:3", 900L, "java/util/HashMap.java:556", 300L));
    assertThat(jsonReport().json().get("samples").asLong()).isEqualTo(1200);
    assertThat(jsonReport().err()).contains(NO_CODE);
    assertThat(jsonReport("waiting.hotline").err()).doesNotContain(NO_CODE);
  }

  @Test
  void eventsAreNeverSummed() throws IOException {
    project.record(waits());
    project.record(allocations());

    assertThat(jsonReport().json().get("weight").asLong()).isEqualTo(1L << 30);
    assertThat(jsonReport().json().get("recordings")).hasSize(1);
    assertThat(jsonReport().err()).contains("alloc alone", "recordings of lock are left out");
    assertThat(jsonReport("--event", "lock").json().get("weight").asLong())
        .isEqualTo(2_000_000_000);
    assertThat(jsonReport("--event", "lock").err()).isEmpty();
    jsonReport("--event", "cpu").assertFailed(1, "no cpu samples, only alloc and lock");
    jsonReport("--event", "heap").assertFailed(2, "unknown event 'heap'");
  }

  @Test
  void onlyAnotherProfilersWaitsOfVirtualThreadsComeWithAWarning() throws IOException {
    Recorded recording = waits().add(1, "java.lang.VirtualThread.run:456", "A.f:3");
    recording.writeTo(project.path("foreign.hotline"));
    project.record(recording.fact(Fact.PICKS_VIRTUAL, "yes"));

    assertThat(jsonReport("foreign.hotline").err()).contains("virtual threads");
    assertThat(jsonReport().err()).doesNotContain("virtual threads");
  }

  @Test
  void aVirtualThreadThatStandsForManyIsWorthOneSample() throws IOException {
    project.record(
        new Recorded()
            .of(Event.WALL, 5000)
            .add(750, "A.f:3", PARK, "[unmounted]", "[waiting]")
            .add(250, "A.f:4", PARK, "[unmounted]", "[waiting]")
            .of(Event.WALL, 1)
            .add(9000, "A.f:5"));

    assertThat(jsonReport().json().get("samples").asLong()).isEqualTo(10_000);
    assertThat(jsonReport().json().at("/lines/0/errorPoints").asDouble()).isBetween(2.6, 2.8);
  }

  @Test
  void aRecordingWithNoContentionSaysSo() throws IOException {
    project.record(new Recorded().of(Event.LOCK, 1));

    hotline("report").assertFailed(1, "no lock samples", "--event wall");
  }

  @Test
  void theInterpretersWaitForAMonitorMovesBackToTheSynchronizedLine() throws IOException {
    Path source =
        project.write(
            "M.java",
            """
            class M {
              static int n;
              void f() {
                synchronized (this) {
                  n++;
                }
              }
            }
            """);
    // aload_0, dup and astore_1 come first, so monitorenter is at 3.
    Method method = new Method("M", "f", "()V");
    Recorded recording =
        new Recorded()
            .of(Event.LOCK, 1_000_000)
            .add(2, new Frame(method, 4, 5, FrameKind.JAVA))
            .add(1, new Frame(method, 3, 4, FrameKind.JAVA));
    recording.writeTo(project.path("bare.hotline"));
    project.record(recording.classFile(project.compile(source, "classes"), "M"));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("M.java:4", 3_000_000L));
    assertThat(jsonReport("--raw").selves()).containsEntry("M.java:5", 2_000_000L);
    assertThat(jsonReport("bare.hotline").err()).contains("lacks the class file of M");
  }

  @Test
  void aWaitOnTheFirstLineOfASynchronizedMethodSaysSo() throws IOException {
    Path source =
        project.write(
            "M.java",
            """
            class M {
              static int n;
              synchronized void f() {
                n++;
                synchronized (M.class) { n++; }
              }
              void g() {
                synchronized (this) { n++; }
              }
            }
            """);
    project.record(
        new Recorded()
            .of(Event.LOCK, 1_000_000)
            .add(30, new Frame(new Method("M", "f", "()V"), 0, 4, FrameKind.JAVA))
            .add(20, new Frame(new Method("M", "f", "()V"), 12, 5, FrameKind.JAVA))
            .add(10, "M.g:8")
            .classFile(project.compile(source, "classes"), "M"));

    assertThat(hotline("report", "--own", "M").out().lines())
        .filteredOn(row -> row.contains("waits to enter a synchronized method"))
        .singleElement()
        .asString()
        .contains("M.java:4");
    assertThat(hotline("why", "M.java:4").out()).contains("Why: waits to enter", "Hold the lock");
  }

  @Test
  void theTimelineTellsTheTierOfThePhysicalFrameAndTheJvmsThreads() throws IOException {
    Method method = new Method("A", "f", "()V");
    Path file =
        project.record(
            new Recorded()
                .add(5, new Frame(method, 0, 1, FrameKind.INTERPRETED))
                .atMillis(250)
                .add(
                    7,
                    new Frame(method, 0, 1, FrameKind.INLINED),
                    new Frame(method, 0, 1, FrameKind.C1))
                .add(2, "A.f:1", "memcpy")
                .on("C2 CompilerThread0")
                .add(3, "Compile::Optimize"));

    Timeline timeline = RawProfile.of(file).timeline();

    assertThat(timeline.buckets()).isEqualTo(3);
    assertThat(timeline.weight(0, Activity.INTERPRETED)).isEqualTo(5);
    assertThat(timeline.weight(2, Activity.C1)).isEqualTo(7);
    assertThat(timeline.weight(2, Activity.NATIVE)).isEqualTo(2);
    assertThat(timeline.weight(2, Activity.JIT)).isEqualTo(3);
  }
}
