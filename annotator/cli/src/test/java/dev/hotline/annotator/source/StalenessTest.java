package dev.hotline.annotator.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StalenessTest extends InWorkspace {
  private static final String SCAN =
      """
      class Scan {
        int a;
        int b;
        int c;
        long sum(int[] data) {
          long sum = 0;
          for (int x : data) {
            sum += x;
            sum ^= sum >> 3;
            sum *= 31;
          }
          return sum;
        }
        int one() { return a; }
      }
      """;

  private void record(String source, String type, String frame) throws IOException {
    Path classes = project.compile(project.write("Scan.java", source), "classes");
    project.record(new Recorded().classFile(classes, type).add(900, frame));
  }

  static Stream<Arguments> edits() {
    String three = "  int d;\n  int e;\n  int f;\n";
    return Stream.of(
        Arguments.of("  long sum(", three + "  long sum(", "line 6, which is not in that method"),
        Arguments.of("  long sum(", "\n\n\n  long sum(", "line 6, which is blank or a comment"),
        Arguments.of(
            "      sum += x;", "   /* sum += x; */", "line 8, which is blank or a comment"),
        Arguments.of("  int a;\n  int b;\n  int c;\n", "", "line 12, which is not in that method"),
        Arguments.of(SCAN.substring(SCAN.indexOf("    for")), "", "line 7, which is past the end"),
        Arguments.of("long sum(", "long total(", "line 6, which is not in that method"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void editIsAnnouncedInTheListingAndOnStderr(String from, String to, String evidence)
      throws IOException {
    record(SCAN, "Scan", "Scan.sum([I)J:10");
    assertThat(hotline("annotate").err()).isEmpty();
    project.write("Scan.java", SCAN.replace(from, to));
    Outcome annotate = hotline("annotate");

    assertThat(annotate.err()).hasLineCount(1).contains("stale source", "Scan.java", evidence);
    assertThat(annotate.out()).contains("WARNING: this source has changed", evidence);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "stack", "quickfix"})
  void noReportShowsTheWrongText(String format) throws IOException {
    record(SCAN, "Scan", "Scan.one()I:14");
    project.write("Scan.java", "import a.A;\nimport a.B;\n" + SCAN);
    Outcome report = hotline("report", "--format", format);

    assertThat(report.out()).contains("the source has changed").doesNotContain("return sum");
    assertThat(report.err()).contains("stale source");
  }

  @Test
  void listingInADirectoryIsMarkedBesideItsFiguresAndKeepsItsLineNumbers() throws IOException {
    record(SCAN, "Scan", "Scan.sum([I)J:10");
    project.write("Scan.java", "\n\n\n" + SCAN);
    hotline("annotate", "-o", "out").out();

    assertThat(project.read("out/Scan.java").lines().toList().get(9))
        .startsWith("   900")
        .endsWith("/* WARNING: the source has changed */");
  }

  @Test
  void sampledLinesServeWhereTheClassFileIsNotStored() throws IOException {
    project.write("Scan.java", "\n\n\n" + SCAN);
    project.record(new Recorded().type("Scan", "Scan.java", "").add(900, "Scan.sum:7"));
    assertThat(hotline("report").err()).contains("sum had code on line 7, which is not in");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r", "  \n"})
  void otherLineEndsAndAnEditBelowMoveNothing(String end) throws IOException {
    record(SCAN, "Scan", "Scan.sum([I)J:10");
    String edited = SCAN.replace("  int one", "\n\n  int one").replace("\n", end);
    project.write("Scan.java", "\uFEFF" + edited.strip());
    assertThat(hotline("report").err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Scan$Point, x()I:3",
    "Scan$Point, toString()Ljava/lang/String;:3",
    "Scan$Kind, values()[LScan$Kind;:6",
    "Scan, compareTo(Ljava/lang/Object;)I:1",
    "Scan, toString()Ljava/lang/String;:9"
  })
  void whatTheCompilerMadeUpIsNoEvidence(String type, String frame) throws IOException {
    record(
        """
        class Scan implements Comparable<Scan> {
          int x() { return 0; }
          @SuppressWarnings({"a", "b"})
          record Point(
              int x) {}
          enum Kind { A }
          public int compareTo(Scan other) { return 0; }
          public String toString() {
            return \"""
                // text
                \""".formatted();
          }
        }
        """,
        type,
        type + "." + frame);
    assertThat(hotline("report").err()).isEmpty();
  }

  @Test
  void methodThatATransformerAddedIsNoEvidence() throws IOException {
    record(SCAN, "Scan", "Scan.handler$tick()V:503");
    assertThat(hotline("report").err()).doesNotContain("stale source");
  }

  @Test
  void codeThatMovedWithinItsMethodIsToldByItsNames() throws IOException {
    String source =
        """
        class Scan {
          int f(int x) {
            x = Math.abs(x);
            x = Integer.reverse(x);
            x = Integer.signum(x);
            return Integer.bitCount(x);
          }
        }
        """;
    record(source, "Scan", "Scan.f(I)I:5");
    project.write("Scan.java", source.replace("abs(x);", "abs(x);\n    x++;"));
    assertThat(hotline("report").err()).contains("the code of line 4 is now on line 5");
  }

  @ParameterizedTest
  @CsvSource({"import lombok.Data;, false", "import other.Data;, true"})
  void lomboksMethodsHaveNoDeclaration(String first, boolean stale) throws IOException {
    record(
        "\nclass Scan {\n  int size; int getSize() { return size; }\n}",
        "Scan",
        "Scan.getSize()I:3");
    project.write("Scan.java", first + "\n@Data class Scan {\n  int size;\n}");
    assertThat(hotline("report").err().contains("stale source")).isEqualTo(stale);
  }
}
