package dev.hotline.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewOptionsTest extends InWorkspace {
  @BeforeEach
  void record() throws IOException {
    Acme.writeTo(project);
  }

  // By self: Scan.weigh 400, Scan.sum 280, Codec.pack 190, Main.main 30, GC and JIT 100.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -i weigh                                   | 400
          --include-symbols=weigh,pack               | 590
          -i weigh -i pack                           | 590
          -i Scan.sum                                | 280
          -i com.acme.Scan::sum                      | 280
          -i com.acme.*                              | 710
          -i long?com.acme.Scan.sum(int[])           | 280
          -e weigh                                   | 500
          --exclude-symbols *.Scan.*                 | 220
          -i com.acme.* -e main                      | 680
          --include-file Scan.java                   | 680
          --include-file com/acme                    | 710
          --include-file */lib/*,Main.*              | 220
          --include-file src/main                    | 710
          --include-file */src/main/java/*/Main.java  | 30
          --exclude-file org/*                       | 710
          --exclude-file java/*                      | 900
          -t 3                                       | 900
          -t3.01                                     | 870
          --threshold=20%                            | 680
          -t 100                                     | 0
          """)
  void filtersMoveTheRestToARowOfItsOwn(String options, long listed) throws IOException {
    Map<String, Long> selves = jsonReport(options.split(" ")).selves();

    assertThat(selves.getOrDefault("Filtered out", 0L)).isEqualTo(900 - listed);
    assertThat(selves.values().stream().mapToLong(self -> self).sum()).isEqualTo(1_000);
  }

  @Test
  void signatureMayHaveAnEscapedCommaAndANestedClassItsOwnName() throws IOException {
    project.record(new Recorded().add(5, "a.B$In.f(IJ)V:1").add(7, "a.B$In.f(I)V:2"));

    assertThat(jsonReport("-i", "void a.B$In.f(int\\, long)").totals())
        .containsOnlyKeys("a/B.java:1");
    assertThat(jsonReport("-i", "In.f").totals()).containsOnlyKeys("a/B.java:1", "a/B.java:2");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 14, 28, 55})
  void fileExactlyAtTheThresholdStays(int percent) throws IOException {
    new Recorded().add(percent, "A.f:1").add(100 - percent).writeTo(project.path("a.hotline"));
    assertThat(jsonReport("-t", "" + percent, "a.hotline").selves()).containsKey("A.java:1");
  }

  @Test
  void thresholdLeavesOutFilesAndNeverLines() {
    assertThat(hotline("annotate", "-t", "23").out())
        .contains("    70  7.0000 :    for (")
        .doesNotContain("Main.java", "Codec");
  }

  @Test
  void viewWithNoFileLeftSaysSo() {
    assertThat(hotline("annotate", "-t", "99").err())
        .contains("no source file is left", "lower -t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-s",
        "--source",
        "-sx",
        "-m all",
        "--merge=cpu,lib",
        "--exclude-dependent",
        "-b /x"
      })
  void opannotatesOtherFlagsChangeNothing(String flags) {
    assertThat(
            hotline(("annotate " + flags).split(" "))
                .out()
                .replaceFirst("(hotline annotate) .*", "$1"))
        .isEqualTo(hotline("annotate").out());
  }

  @ParameterizedTest
  @CsvSource({
    "--thread main, 710",
    "--thread work*, 190",
    "--thread worker-[0-9] --thread GC*, 250",
    "--to 2s, 310",
    "--from 2s, 690",
    "--from 1.5s --to 2100ms --thread main, 400",
  })
  void selectionIsTheNewHundredPercent(String options, long samples) throws IOException {
    Outcome report = jsonReport(options.split(" "));

    assertThat(report.json().get("samples").asLong()).isEqualTo(samples);
    assertThat(report.selves().values().stream().mapToLong(self -> self).sum()).isEqualTo(samples);
  }

  @Test
  void chargeToGivesSelfToTheInnermostMatchAndLeavesTotals() throws IOException {
    Outcome charged = jsonReport("--charge-to", "com.acme.Main");

    assertThat(charged.selves())
        .isEqualTo(
            Map.of(
                "com/acme/Main.java:5", 30L,
                "com/acme/Main.java:6", 680L,
                "com/acme/Main.java:7", 190L,
                "GC", 60L,
                "JIT", 40L));
    assertThat(charged.totals()).isEqualTo(jsonReport().totals());
  }

  @Test
  void stackWithNoMatchKeepsItsOwnLine() throws IOException {
    assertThat(jsonReport("--charge-to", "*.Scan").selves()).isEqualTo(jsonReport().selves());
  }

  @Test
  void exportFollowsTheView() {
    assertThat(hotline("export", "--lines", "--charge-to", "com.*", "--thread", "worker-1").out())
        .isEqualTo("com.acme.Main.lambda$main$0:7 190\n");
    assertThat(hotline("export", "--thread", "main", "-e", "weigh,main").out())
        .isEqualTo("com.acme.Main.main;com.acme.Scan.sum 280\n");
  }
}
