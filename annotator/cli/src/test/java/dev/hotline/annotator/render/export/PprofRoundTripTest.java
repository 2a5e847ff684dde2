package dev.hotline.annotator.render.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An export is read back to the figures of the profile that it came from. */
class PprofRoundTripTest extends InWorkspace {
  private static final String SMAP =
      """
      SMAP
      K.kt
      Kotlin
      *S Kotlin
      *F
      + 1 K.kt
      p/KKt
      + 2 _Lists.kt
      kotlin/collections/Lists
      + 3 Near.kt
      p/NearKt
      *L
      1#1,20:1
      70#2,2:21
      5#3:23
      9#2:24
      *S KotlinDebug
      *F
      + 1 K.kt
      p/KKt
      *L
      4#1:21,2
      *E
      """;
  private static final List<String> FRAMES =
      List.of(
          "p.A.f:1",
          "p.A.f(I)V:2",
          "p.A.f",
          "p.A.nativeOne",
          "p.A$1.<init>:3",
          "p.A$$Lambda.0x0000000801.run",
          "p.Second.g:4",
          "Stripped.g",
          "p.KKt.h:4",
          "p.KKt.h:21",
          "p.KKt.h:23",
          "p.KKt.h:24",
          "java.lang.Object.wait:338",
          "java.util.HashMap.get:9",
          "jdk.internal.misc.Unsafe.park",
          "com.sun.mail.Store.read:5",
          "org.w3c.dom.Node.next:6",
          "dev.hotline.agent.Agent.premain:1",
          "stale_jmethodID",
          "memcpy");

  record Stack(List<String> frames, boolean waits, String thread, int count, int weight) {}

  @Provide
  Arbitrary<List<Stack>> profiles() {
    return Combinators.combine(
            Arbitraries.of(FRAMES).list().ofMaxSize(6),
            Arbitraries.of(true, false),
            Arbitraries.of("main", "main", "pool", "GC Thread#1", "C1 CompilerThre", "VM Thread"),
            Arbitraries.integers().between(1, 9),
            Arbitraries.integers().between(1, 5000))
        .as(Stack::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(20);
  }

  @Property(tries = 100, seed = "1")
  void anyProfile(
      @ForAll("profiles") List<Stack> stacks, @ForAll Event event, @ForAll boolean twoRates)
      throws IOException {
    Workspace workspace = new Workspace(Files.createTempDirectory("hotline-test"));
    try {
      workspace.record(recordingOf(stacks, event));
      if (twoRates) {
        workspace.record(recordingOf(stacks.subList(0, 1), event).fact(Fact.INTERVAL_NANOS, 3000));
      }
      assertReadsBack(workspace);
    } finally {
      Files.deleteIfExists(workspace.path("profile.hotline"));
      Files.deleteIfExists(workspace.path("p.pb.gz"));
      Files.delete(workspace.root());
    }
  }

  private static Recorded recordingOf(List<Stack> stacks, Event event) {
    Recorded recording =
        new Recorded()
            .type("p.A", "A.java", "file:/classes/", "nativeOne")
            .type("p.Second", "A.java", "file:/classes/")
            .type("com.sun.mail.Store", "Store.java", "file:/mail.jar")
            .type("org.w3c.dom.Node", "Node.java", "jrt:/java.xml")
            .block(new ClassInfo("p.KKt", "K.kt", SMAP, "file:/classes/", 7, Set.of()));
    for (Stack stack : stacks) {
      List<String> frames = new ArrayList<>(stack.frames());
      if (event == Event.WALL && stack.waits()) {
        frames.add("[waiting]");
      }
      recording
          .of(event, stack.weight())
          .on(stack.thread())
          .add(stack.count(), frames.toArray(String[]::new));
    }
    return recording;
  }

  @ParameterizedTest
  @EnumSource
  void everyFrameAndEveryRowOnNoLine(Event event) throws IOException {
    List<Stack> stacks = new ArrayList<>();
    FRAMES.forEach(it -> stacks.add(new Stack(List.of("p.A.f:1", it), true, "main", 2, 3)));
    List.of("main", "GC Thread#1", "C1 CompilerThre", "VM Thread")
        .forEach(thread -> stacks.add(new Stack(List.of(), false, thread, 1, 1)));
    project.record(
        recordingOf(stacks, event).on("main").add(1, Marks.KERNEL).add(2, Marks.IN_STEP));

    assertThat(assertReadsBack(project).json().get("other")).hasSize(8);
  }

  @Test
  void wallTimeAtAnUnknownInterval() throws IOException {
    project.record(new Recorded().of(Event.WALL, 1).fact(Fact.INTERVAL_NANOS, 0).add(2, "A.f:1"));

    assertReadsBack(project);
  }

  @Test
  void aProjectWithItsSources() throws IOException {
    Acme.writeTo(project);

    assertReadsBack(project);
    assertThat(hotline("annotate", "-s", "p.pb.gz").out()).contains("class Scan");
  }

  @Test
  void anExportBesideItsProfileIsNotCountedAgain() throws IOException {
    Acme.writeTo(project);
    Outcome once = assertReadsBack(project);

    assertThat(jsonReport(".").selves()).isEqualTo(once.selves());
  }

  private static Outcome assertReadsBack(Workspace workspace) throws IOException {
    workspace.hotline("export", "--format", "pprof", "-o", "p.pb.gz").out();
    Outcome before = workspace.hotline("report", "--format", "json");
    Outcome after = workspace.hotline("report", "--format", "json", "p.pb.gz");

    assertThat(after.selves()).isEqualTo(before.selves());
    assertThat(after.totals()).isEqualTo(before.totals());
    JsonNode expected = before.json();
    JsonNode actual = after.json();
    for (String key : List.of("event", "unit", "weight")) {
      assertThat(actual.get(key)).as(key).isEqualTo(expected.get(key));
    }
    for (String table : List.of("methods", "files")) {
      assertThat(actual.get(table)).containsExactlyInAnyOrderElementsOf(expected.get(table));
    }
    return after;
  }
}
