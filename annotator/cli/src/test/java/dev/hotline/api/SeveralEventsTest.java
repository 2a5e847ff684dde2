package dev.hotline.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.render.html.WrittenPage;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One recording of all five events, in each of which another line leads. */
class SeveralEventsTest extends InWorkspace {
  @TempDir Path directory;

  private static Recorded all(int times) {
    return new Recorded()
        .of(Event.CPU, 1)
        .add(3000 * times, "A.f:1")
        .add(1000, "A.f:3")
        .and(Event.WALL, 1)
        .add(2000 * times, "A.f:2")
        .and(Event.ALLOC, 1 << 20)
        .add(1500 * times, "A.f:3")
        .add(500, "A.f:5")
        .and(Event.LOCK, 1_000_000)
        .add(700 * times, "A.f:4")
        .and(Event.LIVE, 1 << 20)
        .add(400 * times, "A.f:5");
  }

  @ParameterizedTest
  @CsvSource({
    "cpu, 1, 3000",
    "wall, 2, 2000",
    "alloc, 3, 1572864000",
    "lock, 4, 700000000",
    "live, 5, 419430400"
  })
  void reportDiffAndExportsShowTheChosenEvent(String event, int line, long self)
      throws IOException {
    project.record(all(1));
    String twice = all(2).writeTo(directory.resolve("twice.hotline")).toString();
    Map<String, Long> selves = jsonReport("--event", event).selves();

    assertThat(selves).containsEntry("A.java:" + line, self);
    assertThat(hotline("report", "--event", event).out())
        .contains("Event: " + event + ", recorded with");
    assertThat(hotline("export", "--event", event, "--lines").out())
        .contains("A.f:" + line + " " + self);
    hotline("export", "--event", event, "--format", "flamegraph", "-o", "f.html").out();
    assertThat(project.read("f.html")).contains(Event.named(event).orElseThrow().measure());
    assertThat(hotline("diff", "--event", event, "profile.hotline", twice).out())
        .contains("A.java:" + line);
  }

  @Test
  void theCpuTimeOfTakingOtherSamplesIsTheAgents() throws IOException {
    project.record(
        new Recorded()
            .of(Event.CPU, 1)
            .add(900, "A.f:1", "MemAllocator::allocate")
            .add(70, "A.f:1", "JvmtiExport::post_sampled_object_alloc", "memcpy")
            .add(30, "A.f:2", "Parker::park", "WallClock::signalHandler")
            .and(Event.ALLOC, 1));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("A.java:1", 900L, "Hotline agent", 100L));
  }

  @Test
  void theRemedyForLostSamplesSetsTheIntervalOfThatEvent() throws IOException {
    project.record(all(1).lost(2000));

    assertThat(hotline("report", "--event", "wall").err()).contains("as in --event wall:200ms");
    assertThat(hotline("report").err()).contains("a longer --interval");
  }

  @Test
  void aViewRefusesSeveralEvents() throws IOException {
    project.record(all(1));

    hotline("report", "--event", "cpu", "--event", "lock").assertFailed(2, "one event at a time");
  }

  @Test
  void diffGivesAVerdictOnEachEventAndAnyOfThemFailsTheGate() throws IOException {
    for (int run = 0; run < 3; run++) {
      for (int times = 1; times <= 2; times++) {
        new Recorded()
            .add(3000, "A.f:1")
            .and(Event.LIVE, 1 << 20)
            .add(1500 * times, "A.f:3")
            .and(Event.LOCK, 1_000_000)
            .add(700, "A.f:4")
            .operations(100)
            .writeTo(project.path("" + times));
      }
    }

    assertThat(hotline("diff", "--event", "cpu,live,lock", "1", "2").out())
        .containsSubsequence("No significant change: CPU time", "\n\nMore by 100.0%: bytes still")
        .contains("No significant change: time spent waiting");
    assertThat(hotline("diff", "--event=cpu,live,lock", "--fail-above=10%", "1", "2").exit())
        .isEqualTo(3);
    assertThat(hotline("diff", "--event=cpu,lock", "--fail-above=10%", "1", "2").exit()).isZero();
    hotline("compare", "--event", "all", "java A").assertFailed(2, "two commands");
    hotline("compare", "--event", "all", "--format", "json", "java A", "java B")
        .assertFailed(2, "JSON holds one event");
  }

  @Test
  void theOthersAreAsIfOpenedAloneAlsoOverSeveralFiles() throws IOException {
    List<Path> files =
        List.of(all(1).writeTo(directory.resolve("a")), all(2).writeTo(directory.resolve("b")));

    try (Analysis first = Analysis.open(new Query(), files)) {
      assertThat(first.events()).containsExactly("cpu", "wall", "alloc", "lock", "live");
      for (String event : first.events()) {
        try (Analysis alone = Analysis.open(new Query().event(event), files)) {
          assertThat(first.of(event).lines()).isNotEmpty().isEqualTo(alone.lines());
        }
      }
      assertThatIllegalArgumentException().isThrownBy(() -> first.of("heat"));
    }
  }

  @Test
  void theOthersTakeOneReadingTogether() throws IOException {
    Path file = all(1).writeTo(directory.resolve("a"));

    try (Analysis first = Analysis.open(file)) {
      first.of("lock");
      Files.delete(file);

      assertThat(first.of("live").weight()).isEqualTo(400L << 20);
    }
  }

  @Test
  void theSummaryHasAFewLinesOfEach() throws IOException {
    try (Analysis analysis = Analysis.open(all(1).writeTo(directory.resolve("a")))) {
      assertThat(summary(analysis, Report.Format.TEXT))
          .containsSubsequence(
              "cpu: ",
              "A.java:1",
              "wall: ",
              "A.java:2",
              "alloc: ",
              "A.java:3",
              "lock: ",
              "A.java:4",
              "live: ",
              "A.java:5");
      assertThat(summary(analysis, Report.Format.QUICKFIX))
          .contains("75.0% of cpu", "100.0% of lock");
    }
  }

  @Test
  void aProgramThatOnlyWaitsIsLedByItsWaits() throws IOException {
    Path file =
        new Recorded()
            .of(Event.CPU, 1)
            .and(Event.LOCK, 1_000_000)
            .add(9, "A.f:4")
            .writeTo(directory.resolve("a"));

    try (Analysis analysis = Analysis.open(file)) {
      assertThat(summary(analysis.orFirstWithLines(), Report.Format.TEXT))
          .containsSubsequence("lock: 9 samples", "A.java:4", "cpu: no samples");
    }
    assertThat(hotline("report", file.toString()).err())
        .contains("--event chooses among cpu and lock");
  }

  @Test
  void whyHasEachEventAndExplainsTheFirstThatHasTheLine() throws IOException {
    project.record(all(1));

    assertThat(hotline("why", "A.java:5").out())
        .contains("Self 500 MiB", "the rest is of alloc")
        .containsPattern("0 +0.0% +0.0% +cpu")
        .containsPattern("400 MiB +100.0% +100.0% +live");
    assertThat(hotline("why", "A.java:5", "--event", "live").out()).contains("Self 400 MiB");
    hotline("why", "A.java:5", "--event", "cpu").assertFailed(1, "no sample has A.java:5");
  }

  @Test
  void thePageHasEachEventAndEachSourceOnce() throws IOException {
    project.record(all(1));
    project.write("A.java", "class A { void f() {\n\n\n\n} }\n");

    WrittenPage page = WrittenPage.of(project, "--event", "lock");

    assertThat(page.part("index").get("weight").asLong()).isEqualTo(700_000_000);
    assertThat(page.part("cpu-index").get("weight").asLong()).isEqualTo(4000);
    assertThat(page.html()).contains("id=\"part-live-source-0\" data-same-as=\"source-0\"");
  }

  private static String summary(Analysis analysis, Report.Format format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    analysis.write(Report.of(format, Report.Option.SUMMARY), out);
    return out.toString(UTF_8);
  }
}
