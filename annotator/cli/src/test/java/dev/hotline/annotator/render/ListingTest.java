package dev.hotline.annotator.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest extends InWorkspace {
  private static final String BLANK = " ".repeat(14) + " :";

  @Test
  void figuresAreOpannotatesAndAWideCountWidensItsOwnFile() throws IOException {
    project.write("R.java", "int next() {\n  a\n  b\n  c\n  d\n}\n");
    project.write("Wide.java", "x\ny\nz\n");
    project.record(
        new Recorded()
            .add(86_967, "R.next()I:2")
            .add(594_904, "R.next()I:3")
            .add(45, "R.next()I:5")
            .add(4_380_416, "Wide.run:1")
            .add(128, "Wide.other:3")
            .add(12_773_648 - 86_967 - 594_904 - 45 - 4_380_416 - 128));

    assertThat(hotline("annotate").out())
        .contains(
            """
                           :int next() { /* int R.next() total: 681916  5.3385 */
             86967  0.6808 :  a
            594904  4.6573 :  b
                           :  c
                45 3.5e-04 :  d
                           :}
            """,
            """
            4380416 34.2926 :x /* void Wide.run() total: 4380416 34.2926 */
                            :y
                128  0.0010 :z /* void Wide.other() total:    128  0.0010 */
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 0, '     7 100.000 :'",
    "3000000, 1, '3000000 100.000 :'",
    "99999, 1, ' 99999 99.9990 :'",
    "1, 99999, '     1 1.0e-03 :'",
  })
  void percentageHasSevenColumnsAtItsExtremes(int here, int others, String margin)
      throws IOException {
    project.write("A.java", "x\n");
    project.record(new Recorded().add(here, "A.run:1").add(others));
    assertThat(hotline("annotate").out()).contains("\n" + margin + "x");
  }

  @Test
  void figuresDoNotFollowTheLocale() throws IOException {
    project.write("A.java", "x\n");
    project.record(new Recorded().add(1, "A.run:1").add(2, "A.run:12"));
    String expected = hotline("annotate").out() + hotline("report").out();
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(hotline("annotate").out() + hotline("report").out()).isEqualTo(expected);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void methodsOnOneLineAreListedAndThenSummed() throws IOException {
    project.write("A.java", "int f() { return g(); } int g() { return 1; }\n");
    project.record(new Recorded().add(1, "A.f()I:1").add(3, "A.f()I:1", "A.g()I:1"));

    assertThat(hotline("annotate").out())
        .contains(
            " /* int A.g()      3 75.0000, int A.f()      1 25.0000, total:      4 100.000 */\n");
    assertThat(hotline("annotate", "--inclusive").out())
        .contains("int A.f()      1 25.0000      4 100.000, total:      4 100.000 */\n");
  }

  @Test
  void samplesWithNoLineOrPastTheEndAreInTheFilesBlock() throws IOException {
    project.write("A.java", "x\n");
    project.record(new Recorded().type("A", "A.java", "").add(3, "A.f").add(1, "A.g:9"));

    assertThat(hotline("annotate").out())
        .contains(
            " * <credited to line zero>      3 75.0000 :\n",
            " * <line 9, past the end of the file>      1 25.0000 :\n",
            BLANK
                + "x /* WARNING: the source has changed */\n"
                + BLANK
                + " /* void A.f() total:      3 75.0000 */\n");
  }

  @Test
  void blockComesBeforeOnStdoutAndAfterInADirectory() throws IOException {
    Path source = project.write("A.java", "first\nsecond\n");
    project.record(new Recorded().add(1, "A.f:2"));
    String block = "Total samples for file : \"" + source + "\"";

    assertThat(hotline("annotate").out()).containsSubsequence("Command line", block, ":first");
    assertThat(hotline("annotate", "-o", "out").err()).contains("wrote 1 file under out");
    assertThat(project.read("out/A.java"))
        .startsWith(BLANK + "first\n     1 100.000 :second")
        .containsSubsequence(":second", block, "Command line");
  }

  @Test
  void fileWithOnlyCallsIsListedOnlyWhenInclusive() throws IOException {
    project.write("A.java", "call\n");
    project.write("B.java", "work\n");
    project.record(new Recorded().add(2, "A.f:1", "B.g:1"));

    assertThat(hotline("annotate").out()).doesNotContain(":call");
    assertThat(hotline("annotate", "--inclusive", "-t", "50").out())
        .contains(" ".repeat(14) + "      2 100.000 :call", "     2 100.000      2 100.000 :work");
  }

  @Test
  void classFileGivesTheFirstLineOfALambdaAndOfAConstructor() throws IOException {
    Path source =
        project.write(
            "A.java",
            """
            class A {
              int[] table = new int[9];
              A() {
                Runnable task = () -> {
                  table[0]++;
                  table[1]++;
                };
              }
            }
            """);
    Path classes = project.compile(source, "classes");
    project.record(
        new Recorded().classFile(classes, "A").add(1, "A.<init>:2").add(1, "A.lambda$new$0:6"));

    assertThat(hotline("annotate").out())
        .contains("A() { /* void A.<init>() total", "table[0]++; /* void A.lambda$new$0() total");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void bytesPassThroughWithAnyLineEndAndCharset(String end) throws IOException {
    String bom = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);
    String[] lines = {bom + "package p;", "\t// café \f\u0085 ", "void f() {", "x();", "}"};
    project.write("src/p/A.java", String.join(end, lines).getBytes(ISO_8859_1));
    project.record(new Recorded().add(1, "p.A.f:4"));
    String expected =
        String.join(
            end,
            BLANK + lines[0],
            BLANK + lines[1],
            BLANK + "void f() { /* void p.A.f() total:      1 100.000 */",
            "     1 100.000 :x();",
            BLANK + "}\n");

    assertThat(new String(hotline("annotate").bytes(), ISO_8859_1)).endsWith(expected);
    hotline("annotate", "-o", "out");
    assertThat(Files.readString(project.path("out/p/A.java"), ISO_8859_1)).startsWith(expected);
    assertThat(hotline("report").out()).contains("A.java:4  x();\n");
  }

  @Test
  void missingSourceGivesAWarningAndTheMethodTotals() throws IOException {
    project.record(new Recorded().add(900, "p.A.f(IJ)[B:4"));
    Outcome outcome = hotline("annotate", "--verbose", "-d", elsewhere.root().toString());

    assertThat(outcome.out()).contains("/* byte[] p.A.f(int, long) total:    900 100.000 */");
    assertThat(outcome.err())
        .hasLineCount(1)
        .contains("no source for p/A.java", elsewhere.root().toString(), project.root().toString());
  }
}
