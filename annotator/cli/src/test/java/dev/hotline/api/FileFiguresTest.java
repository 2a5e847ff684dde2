package dev.hotline.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.jit.BusyStory;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FileFiguresTest extends InWorkspace {
  private static final long RECORDED = 1_700_000_000_000L;
  private static final String FILE = "src/main/java/p/Mix.java";
  private static final String HOT = "      sum += Math.abs(x) * weight;\n";
  private static final String FIRST =
      """
        long first(int[] data) {
          long sum = 0;
          for (int x : data) {
            sum += Math.abs(x) * weight;
            sum ^= Long.reverse(sum);
          }
          return sum;
        }

      """;
  private static final String SECOND = FIRST.replace("first", "second");
  private static final String MIX =
      "package p;\n\nclass Mix {\n  int weight;\n\n" + FIRST + SECOND + "}\n";
  private static final String THREE = "    int a = 1;\n    int b = 2;\n    int c = 3;\n";

  private Path saveBefore(String name, byte[] content) throws IOException {
    return Files.setLastModifiedTime(
        project.write(name, content), FileTime.fromMillis(RECORDED - 1_000));
  }

  private Recorded mix(String module, String text) throws IOException {
    Path source = saveBefore(module + FILE, text.getBytes(ISO_8859_1));
    Path classes = project.path(module + "target/classes");
    String[] javac = {"-g", "-encoding", "latin1", "-d", classes.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    return new Recorded().fact(Fact.START_MILLIS, RECORDED).classFile(classes, "p.Mix");
  }

  private void recordMix() throws IOException {
    project.record(mix("", MIX).add(900, "p.Mix.first([I)J:9").add(100, "p.Mix.second([I)J:19"));
  }

  private Query query() {
    return new Query().directory(project.root());
  }

  private FileFigures load() throws IOException {
    return FileFigures.load(query(), List.of(Path.of("profile.hotline")));
  }

  /** Where the figure of 90% is, and whether it is outdated. */
  private static String hotLine(FileFigures.Sheet sheet) {
    return sheet.lines().stream()
        .filter(it -> it.percent() == 90)
        .map(it -> it.line() + (it.outdated() ? " outdated" : ""))
        .findFirst()
        .orElse("gone");
  }

  private static String replaced(String old, String with) {
    int at = MIX.indexOf(old);
    return MIX.substring(0, at) + with + MIX.substring(at + old.length());
  }

  static Stream<Arguments> edits() {
    return Stream.of(
        Arguments.of(MIX, "9"),
        Arguments.of("\uFEFF" + MIX.replace("\n", "\r\n").replace("  ", "\t"), "9"),
        Arguments.of(replaced("    for", THREE + "    for"), "12"),
        Arguments.of(replaced(HOT, THREE + HOT + THREE.replace("int ", "int z")), "12"),
        Arguments.of(replaced("\n\nclass", "\n" + "// more\n".repeat(300) + "\nclass"), "309"),
        Arguments.of(replaced("  int weight;\n\n", "  int weight;\n"), "8"),
        Arguments.of(replaced(FIRST + SECOND, SECOND + FIRST), "18"),
        Arguments.of(replaced(FIRST, FIRST.replace("first", "copy") + FIRST), "18"),
        Arguments.of(replaced("Math.abs(x)", "Math.max(x, 0)"), "9 outdated"),
        Arguments.of(replaced("Math.abs(x) * weight", "Math.abs(x)"), "9 outdated"),
        Arguments.of("\n\n" + replaced("Math.abs(x)", "x"), "11 outdated"),
        Arguments.of(replaced(HOT, ""), "gone"),
        Arguments.of(replaced(HOT, "\n"), "gone"),
        Arguments.of(replaced(FIRST, ""), "gone"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void aFigureFollowsAnEditAndComesBackWithItsUndo(String text, String where) throws IOException {
    recordMix();
    try (FileFigures figures = load()) {
      assertThat(hotLine(figures.of(project.path(FILE), text))).isEqualTo(where);
      assertThat(hotLine(figures.of(project.path(FILE), MIX))).isEqualTo("9");
    }
  }

  @ParameterizedTest
  @MethodSource("edits")
  void aFigureFollowsAnEditThatWasSavedBeforeTheLoad(String text, String where) throws IOException {
    recordMix();
    project.write(FILE, text);
    try (FileFigures figures = load()) {
      assertThat(hotLine(figures.of(project.path(FILE), text))).isEqualTo(where);
    }
  }

  @Test
  void aSaveBeforeTheFileIsOpenedOrTheProfileGrowsIsAnEdit() throws IOException {
    recordMix();
    String edited = "\n" + replaced("* weight", "/ weight");
    try (FileFigures first = load()) {
      project.write(FILE, edited);
      assertThat(first.hottest(1, 0).get(0).line()).isEqualTo(10);
      try (FileFigures again =
          FileFigures.load(
              query(), List.of(Path.of("profile.hotline")), List.of(), Optional.of(first))) {
        assertThat(hotLine(again.of(project.path(FILE), edited))).isEqualTo("10 outdated");
      }
    }
  }

  @Test
  void aLineInAnotherCharsetIsNoEdit() throws IOException {
    String text = replaced("weight;\n      sum", "weight; // größer\n      sum");
    project.record(mix("", text).add(900, "p.Mix.first([I)J:9").add(100, "p.Mix.first([I)J:10"));
    try (FileFigures figures = load()) {
      assertThat(hotLine(figures.of(project.path(FILE), text))).isEqualTo("9");
    }
  }

  @Test
  void aNamesakeInAnotherModuleOrPackageHasNoFigures() throws IOException {
    mix("a/", MIX);
    project.record(mix("b/", MIX).add(900, "p.Mix.first([I)J:9").add(100, "p.Mix.first([I)J:10"));
    String edited = project.read("b/" + FILE).replace("class", "\n\n\nclass");
    project.write("b/" + FILE, edited);
    String other = MIX.replace("package p", "package q");
    try (FileFigures figures = load()) {
      assertThat(hotLine(figures.of(project.path("b/" + FILE), edited))).isEqualTo("12");
      assertThat(figures.of(project.path("a/" + FILE), MIX).lines()).isEmpty();
      assertThat(figures.of(project.write("b/src/main/java/q/Mix.java", other), other).lines())
          .isEmpty();
    }
  }

  @Test
  void anOwnLineHasItsLibraryTimeItsCallsAndItsMethod() throws IOException {
    Acme.writeTo(project);
    String main = "src/main/java/com/acme/Main.java";
    String scan = "src/main/java/com/acme/Scan.java";
    try (FileFigures figures = load()) {
      FileFigures.Sheet mainSheet = figures.of(project.path(main), "\n\n" + project.read(main));
      assertThat(mainSheet.at(9).orElseThrow().label()).isEqualTo("19.0% in Codec.pack");
      assertThat(mainSheet.at(8).orElseThrow().matters()).isFalse();
      FileFigures.Sheet sheet = figures.of(project.path(scan), project.read(scan));
      assertThat(sheet.methods())
          .extracting(it -> it.spot().line(), MethodFigure::name, MethodFigure::totalPercent)
          .containsExactly(tuple(4, "Scan.sum", 68.0), tuple(12, "Scan.weigh", 40.0));
      LineDetail detail = figures.detailOf(sheet.at(7).orElseThrow(), 5);
      assertThat(Stream.concat(detail.callers().stream(), detail.callees().stream()))
          .extracting(
              LineDetail.Link::name, it -> it.spot().orElseThrow().line(), LineDetail.Link::percent)
          .containsExactly(tuple("Main.main", 8, 60.0), tuple("Scan.weigh", 13, 40.0));
      assertThat(figures.callersOf(sheet.methods().get(1), 5))
          .extracting(it -> it.other().name(), it -> it.from().line(), MethodFigure.Arc::percent)
          .containsExactly(tuple("Scan.sum", 7, 40.0), tuple("Scan.weigh", 13, 25.0));
    }
  }

  @Test
  void aLibrarysSourceHasItsFiguresUnderAnyPath() throws IOException {
    Acme.writeTo(project);
    String codec =
        "package org.lib;\nclass Codec {\n  void pack() {\n"
            + "\n".repeat(36)
            + "    go();\n  }\n}\n";
    Path zip = elsewhere.zip("lib-sources.jar", Map.of("org/lib/Codec.java", codec));
    try (FileFigures figures =
        FileFigures.load(query().searchDirs(List.of(zip)), List.of(Path.of("profile.hotline")))) {
      LineFigure line = figures.hottest(0, 1).get(0);
      Path copy = figures.fileOf(line.spot(), elsewhere.path("scratch")).orElseThrow();
      assertThat(copy).hasContent(codec);
      for (Path path : List.of(copy, Path.of("/no/file/Codec.java"))) {
        assertThat(figures.of(path, codec).lines())
            .extracting(LineFigure::line, LineFigure::percent, LineFigure::own)
            .containsExactly(tuple(40, 19.0, false));
      }
    }
  }

  @Test
  void aLineHasTheInliningOfItsCalls() throws IOException {
    BusyStory.profile(project);
    String text = project.read("ray/Trace.java");
    int line = text.lines().toList().indexOf("    x = shade(x);") + 1;
    try (FileFigures figures = load()) {
      LineFigure call = figures.of(project.path("ray/Trace.java"), text).at(line).orElseThrow();
      assertThat(figures.detailOf(call, 5).inlining())
          .singleElement()
          .asString()
          .startsWith("Trace.shade: inlined, C2");
    }
  }

  @Test
  void amountsAreInTheEventsUnit() throws IOException {
    project.record(mix("", MIX).of(Event.ALLOC, 1 << 20).add(90, "p.Mix.first([I)J:9"));
    try (FileFigures figures = load()) {
      assertThat(figures.measure()).isEqualTo("bytes allocated");
      assertThat(figures.hottest(1, 0).get(0).amount()).startsWith("90").endsWith("MiB");
    }
  }

  @Test
  void anOwnLinesChangeIncludesItsLibraryTime() throws IOException {
    String library = "java.lang.Math.abs(I)I:5";
    Path before =
        mix("", MIX)
            .add(4_000, "p.Mix.first([I)J:9", library)
            .add(1_000, "p.Mix.first([I)J:10")
            .add(1_000, "p.Mix.second([I)J:19")
            .writeTo(project.path("before.hotline"));
    project.record(
        mix("", "\n" + MIX)
            .add(1_000, "p.Mix.first([I)J:10", library)
            .add(1_000, "p.Mix.first([I)J:11")
            .add(1_000, "p.Mix.second([I)J:20"));
    try (FileFigures figures =
        FileFigures.load(
            query(), List.of(Path.of("profile.hotline")), List.of(before), Optional.empty())) {
      FileFigures.Sheet sheet = figures.of(project.path(FILE), "\n" + MIX);
      assertThat(sheet.at(10).orElseThrow().label()).isEqualTo("33.3% in Math.abs (-75%)");
      assertThat(sheet.at(11).orElseThrow().label()).isEqualTo("33.3% (no clear change)");
    }
  }

  @Test
  void anEditBetweenTheBuildAndTheRecordingIsAnEdit() throws IOException {
    recordMix();
    String edited = replaced("Math.abs(x)", "Math.max(x, 0)");
    saveBefore(FILE, edited.getBytes(ISO_8859_1));
    Files.setLastModifiedTime(
        project.path("target/classes/p/Mix.class"), FileTime.fromMillis(RECORDED - 2_000));
    try (FileFigures figures = load()) {
      assertThat(hotLine(figures.of(project.path(FILE), edited))).isEqualTo("9 outdated");
    }
  }

  @Test
  void thereIsNoChangeAgainstAMissingProfileOrForARunThatGoesOn() throws IOException {
    mix("", MIX).add(9_000, "p.Mix.first([I)J:9").writeTo(project.path("whole.hotline"));
    project.record(mix("", MIX).add(900, "p.Mix.first([I)J:9").killed());
    for (String before : List.of("whole.hotline", "missing.hotline")) {
      try (FileFigures figures =
          FileFigures.load(
              query(),
              List.of(Path.of("profile.hotline")),
              List.of(Path.of(before)),
              Optional.empty())) {
        assertThat(figures.of(project.path(FILE), MIX).at(9).orElseThrow().label())
            .isEqualTo("100.0%");
        assertThat(figures.warnings().stream().anyMatch(it -> it.kind().equals("not-compared")))
            .isEqualTo(before.startsWith("missing"));
      }
    }
  }
}
