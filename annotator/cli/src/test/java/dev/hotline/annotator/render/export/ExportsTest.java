package dev.hotline.annotator.render.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.render.export.Pprof.Line;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportsTest extends InWorkspace {
  private Pprof pprof(String... view) throws IOException {
    List<String> words = new ArrayList<>(List.of("export", "--format", "pprof", "-o", "p.pb.gz"));
    words.addAll(List.of(view));
    assertThat(hotline(words.toArray(String[]::new)).out()).isEmpty();
    return new Pprof(Files.readAllBytes(project.path("p.pb.gz")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--raw", "--charge-to=com.acme.*", "--exclude-file=Scan.java"})
  void pprofHasTheReportsSelfOnEachLine(String view) throws IOException {
    Acme.writeTo(project);

    Map<String, Long> flat = new HashMap<>();
    for (Pprof.Sample sample : pprof(view).samples()) {
      Line leaf = sample.leaf();
      String row =
          leaf.file().isEmpty()
              ? leaf.function().replaceAll("[\\[\\]]", "")
              : leaf.file().replace("src/main/java/", "") + ":" + leaf.number();
      flat.merge(row, sample.values().get(0), Long::sum);
      assertThat(sample.values().get(1)).isEqualTo(sample.values().get(0) * 1_000_000);
    }

    Map<String, Long> selves = jsonReport(view).selves();
    selves.remove("Filtered out");
    assertThat(flat).isEqualTo(selves).hasSizeGreaterThan(3);
  }

  @Test
  void pprofNamesItsTypesItsSourcesAndWhatALineCalled() throws IOException {
    Acme.writeTo(project);

    Pprof pprof = pprof();

    assertThat(pprof.sampleTypes()).containsExactly("samples/count", "cpu/nanoseconds");
    assertThat(pprof.defaultType()).isEqualTo("samples");
    assertThat(pprof.period()).isEqualTo("1000000 cpu/nanoseconds");
    assertThat(pprof.samples().get(0).leaf())
        .isEqualTo(new Line("com.acme.Main.main", "src/main/java/com/acme/Main.java", 5));
    assertThat(pprof.samples().get(0).labels()).isEqualTo(Map.of("callee", "new_array"));
  }

  @Test
  void pprofLabelsAnUnloadedMethodWithWhatItCalled() throws IOException {
    project.record(new Recorded().add(2, "A.f:1", "stale_jmethodID", "memcpy"));

    assertThat(pprof().samples().get(0).labels()).isEqualTo(Map.of("callee", "memcpy"));
  }

  @Test
  void pprofGivesEachInlinedFrameALocationSinceSpeedscopeShowsOneLineOfEach() throws IOException {
    project.record(
        new Recorded()
            .of(Event.ALLOC, 4096)
            .fact(Fact.EVENT_COUNT, 1024)
            .add(
                2,
                new Frame(new Method("p.A", "<init>", "()V"), 1, 30, FrameKind.INLINED),
                new Frame(new Method("p.A", "g", "()V"), 1, 20, FrameKind.C2),
                new Frame(new Method("p.B", "f", "()V"), 1, 10, FrameKind.INTERPRETED)));

    Pprof pprof = pprof();

    assertThat(pprof.sampleTypes()).containsExactly("samples/count", "alloc_space/bytes");
    assertThat(pprof.defaultType()).isEqualTo("alloc_space");
    assertThat(pprof.period()).isEqualTo("1024 space/bytes");
    assertThat(pprof.samples())
        .containsExactly(
            new Pprof.Sample(
                List.of(
                    List.of(new Line("p.A.<init>", "p/A.java", 30)),
                    List.of(new Line("p.A.g", "p/A.java", 20)),
                    List.of(new Line("p.B.f", "p/B.java", 10))),
                List.of(2L, 8192L),
                Map.of()));
  }

  @Test
  void flameGraphHasTheLinesAndTheUnitAndLoadsNothing() throws IOException {
    project.record(new Recorded().of(Event.ALLOC, 4096).add(3, "A.f:7", "B.g:9"));

    String page = hotline("export", "--format", "flamegraph", "--lines").out();

    assertThat(page)
        .contains("A.f:7'", "B.g:9'", ",12288)", "' bytes'", ": bytes allocated</h1>")
        .doesNotContain("' samples'")
        .doesNotContainPattern("\\bsrc=|<link|url\\(|@import|fetch\\(|XMLHttpRequest");
    assertThat(hotline("export", "--format", "flamegraph").out()).contains("A.f'");
  }

  @Test
  void namesStayTextInTheFlameGraph() throws IOException {
    String hostile = "</script><img src=x onerror=alert(1)><!--'\\\n";
    // The library writes a shared prefix of 28 characters as a bracket.
    String prefix = "p".repeat(28);
    project.record(
        new Recorded()
            .fact(Fact.MAIN_CLASS, hostile)
            .add(1, new Frame(new Method(hostile, "f", "()V"), 0, 1, FrameKind.C2))
            .add(1, prefix)
            .add(1, prefix + "/script>"));

    String page = hotline("export", "--format", "flamegraph").out();

    assertThat(page)
        .doesNotContain("<img", "<!--")
        .contains("\\x3c/script>\\x3cimg src=x onerror=alert(1)>\\x3c!--\\'\\\\?.f'")
        .contains("\n'\\x3c/script>'", "<h1>&#60;/script>&#60;img");
    assertThat(page.split("</script>", -1)).hasSameSizeAs(page.split("<script>", -1));
  }
}
