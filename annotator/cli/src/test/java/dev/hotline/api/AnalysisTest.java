package dev.hotline.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The API as another program uses it. */
class AnalysisTest extends InWorkspace {
  @BeforeEach
  void record() throws IOException {
    Acme.writeTo(project);
  }

  private Analysis open(Query query) throws IOException {
    return Analysis.open(query.directory(project.root()), List.of(Path.of("profile.hotline")));
  }

  @Test
  void linesAreThoseOfTheJsonReport() throws IOException {
    JsonNode rows = jsonReport().json().get("lines");
    try (Analysis analysis = open(new Query())) {
      assertThat(analysis.lines())
          .hasSize(rows.size())
          .first()
          .isEqualTo(
              new Line(
                  "com/acme/Scan.java",
                  "",
                  13,
                  "com.acme.Scan.weigh",
                  400,
                  400,
                  40,
                  analysis.lines().get(0).errorPoints()));
      assertThat(
              analysis.lines().stream()
                  .map(it -> it.file() + it.number() + " " + it.self() + " " + it.total()))
          .containsExactlyElementsOf(
              rows.valueStream()
                  .map(
                      it ->
                          it.get("file").asText()
                              + it.get("line")
                              + " "
                              + it.get("self")
                              + " "
                              + it.get("total"))
                  .toList());
      assertThat(List.of(analysis.event(), analysis.unit(), analysis.weight()))
          .containsExactly("cpu", "samples", 1000L);
    }
  }

  @Test
  void aLineHasItsCallersCalleesAndSource() throws IOException {
    try (Analysis analysis = open(new Query())) {
      Line call =
          analysis.lines().stream()
              .filter(it -> it.method().endsWith(".sum") && it.number() == 7)
              .findFirst()
              .orElseThrow();

      assertThat(analysis.callersOf(call))
          .containsExactly(new Line.Call("com.acme.Main.main", "com/acme/Main.java", 6, 600));
      assertThat(analysis.calleesOf(call))
          .containsExactly(new Line.Call("com.acme.Scan.weigh", "com/acme/Scan.java", 13, 400));
      SourceText source = analysis.sourceOf(call).orElseThrow();
      assertThat(source.lines().get(6).strip()).isEqualTo("sum += weigh(data[i]);");
      assertThat(source.path()).contains(project.path("src/main/java/com/acme/Scan.java"));
      assertThat(source.stale()).isFalse();
    }
  }

  @Test
  void anEditedSourceIsStaleAndAMissingOneIsAWarning() throws IOException {
    project.write("src/main/java/com/acme/Scan.java", "package com.acme;\nclass Scan {}\n");
    try (Analysis analysis = open(new Query())) {
      Line library =
          analysis.lines().stream()
              .filter(it -> it.file().startsWith("org/"))
              .findFirst()
              .orElseThrow();

      assertThat(analysis.sourceOf(analysis.lines().get(0)).orElseThrow().stale()).isTrue();
      assertThat(analysis.sourceOf(library)).isEmpty();
      assertThat(analysis.warnings())
          .extracting(Warning::kind)
          .containsExactly("stale-source", "no-source");
    }
  }

  @Test
  void aWarningIsAValueHereAndInTheJson() throws IOException {
    try (Analysis analysis = open(new Query().threads(List.of("worker-*")))) {
      Warning few = analysis.warnings().get(0);
      JsonNode report = jsonReport("--thread", "worker-*").json();

      assertThat(few.kind()).isEqualTo("few-samples");
      assertThat(few.severity()).isEqualTo(Warning.Severity.HIGH);
      assertThat(few.figures()).containsEntry("samples", 190L);
      assertThat(few.remedy()).startsWith("widen --thread");
      assertThat(report.at("/warnings/0").asText()).isEqualTo(few.message() + "; " + few.remedy());
      assertThat(report.at("/diagnostics/0/kind").asText()).isEqualTo("few-samples");
      assertThat(report.at("/diagnostics/0/severity").asText()).isEqualTo("high");
      assertThat(report.at("/diagnostics/0/figures/samples").asLong()).isEqualTo(190);
      assertThat(report.at("/diagnostics/0/remedy").asText()).isEqualTo(few.remedy());
    }
  }

  @Test
  void aReportIsThatOfTheCommand() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Analysis analysis = open(new Query())) {
      analysis.write(Report.of(Report.Format.TEXT), out);
    }
    assertThat(out.toString(UTF_8)).isEqualTo(hotline("report").out());
  }

  @Test
  void aDiffHasTheLineThatGrew() throws IOException {
    Path one = new Recorded().add(2000, "A.f:1").add(2000, "A.f:2").writeTo(project.path("one"));
    Path other =
        new Recorded().add(2000, "A.f:1").add(6000, "A.f:2").writeTo(project.path("other"));
    try (Analysis before = Analysis.open(one);
        Analysis after = Analysis.open(other)) {
      Diff diff = Diff.between(before, after);

      assertThat(diff.lines())
          .extracting(
              Diff.ChangedLine::number, it -> it.cost().after(), it -> it.cost().significant())
          .containsExactly(tuple(2, 6000.0, true), tuple(1, 2000.0, false));
      assertThat(diff.total().before()).isEqualTo(4000);
      assertThat(diff.fails()).isFalse();
      assertThat(diff.failingAbove(99).fails()).isTrue();
      assertThat(diff.failingAbove(101).fails()).isFalse();
      assertThat(diff.warnings()).extracting(Warning::kind).containsExactly("single-runs");
    }
  }

  @Test
  void aDiffOfSeveralBenchmarksHasOneForEach() throws IOException {
    for (String name : List.of("a.B.same:avgt", "a.B.slow:avgt")) {
      for (int side = 1; side <= 2; side++) {
        new Recorded()
            .of(Event.CPU, 1)
            .benchmark(name)
            .add(2000, "com.acme.B.f:1")
            .operations(name.contains("slow") ? 1000 / side : 1000)
            .writeTo(project.path("side" + side));
      }
    }
    List<Path> before = List.of(project.path("side1"));
    try (Diff diff = Diff.open(new Query(), before, List.of(project.path("side2")))) {
      assertThat(diff.benchmarks())
          .extracting(
              it -> it.benchmark().orElseThrow(),
              Diff::basis,
              it -> it.program().after(),
              it -> it.ownLines().get(0).cost().significant())
          .containsExactly(
              tuple("a.B.slow:avgt", "operation", 4e6, true),
              tuple("a.B.same:avgt", "operation", 2e6, false));
    }
  }

  @Test
  void aListenerCancelsByThrowing() {
    Query query =
        new Query()
            .progress(
                (work, done, total) -> {
                  throw new CancellationException();
                });
    assertThatThrownBy(() -> open(query)).isInstanceOf(CancellationException.class);
  }

  @Test
  void codeThatWasDroppedIsNotReportedAsAbsent() throws IOException {
    try (Analysis analysis = open(new Query().linesOnly(true))) {
      assertThatThrownBy(
              () -> analysis.write(Report.of(Report.Format.HTML), OutputStream.nullOutputStream()))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
