package dev.hotline.annotator.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names come from the profiled program, and may hold anything. */
class NamesTest extends InWorkspace {
  private static final String ODD = "a\"b\\c */ x;y\n\u001b[2J\u2028\u202E%s é";

  private void recordOddNames() throws IOException {
    project.write("p/A.java", "package p;\nString s = \"\u001b[2J\";\n");
    project.record(
        new Recorded()
            .fact(Fact.MAIN_CLASS, ODD)
            .fact(Fact.CPU, ODD)
            .fact(Fact.WARNING, ODD)
            .type("p.B", ODD, "")
            .add(2, "p.A." + ODD + "(not a descriptor:2")
            .add(1, "p.B." + ODD + ":2"));
  }

  @Test
  void jsonGivesThemBackExactly() throws IOException {
    recordOddNames();
    assertThat(jsonReport().json().at("/lines/0/method").asText()).isEqualTo("p.A." + ODD);
    assertThat(jsonReport().json().at("/recordings/0/mainClass").asText()).isEqualTo(ODD);
  }

  @Test
  void textHasNothingThatSteersATerminal() throws IOException {
    recordOddNames();
    Outcome report = hotline("report");
    assertThat(report.out() + report.err())
        .contains("x;y??[2J??%s é", "String s = \"?[2J\";")
        .doesNotContain("\u001b", "\u2028", "\u202E");
  }

  @Test
  void commentsEndOnlyWhereWeEndThem() throws IOException {
    recordOddNames();
    assertThat(hotline("annotate", "-e", "*/").out().lines())
        .anyMatch(line -> line.contains("x;y"))
        .allMatch(line -> !line.contains("*/") || line.indexOf("*/") == line.length() - 2)
        .allMatch(line -> line.matches("/\\* | \\*.*||[ .\\d]{15}:.*"));
  }

  @Test
  void collapsedStackStaysOneRowWithOneFrame() throws IOException {
    recordOddNames();
    assertThat(hotline("export", "--lines").out().lines())
        .hasSize(2)
        .allMatch(row -> row.matches("p\\.[AB]\\.[^;]*:2 [12]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain/a.hotline", "a b", "it's", "$HOME `id` *", "~", "", "a\"\\;#"})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs sh")
  void shellReadsASuggestedWordBackAsItWas(String word) throws Exception {
    Process shell =
        new ProcessBuilder(
                "sh",
                "-c",
                "printf '<%s>' "
                    + project
                        .console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
                        .suggest(List.of(word))
                        .substring("hotline ".length()))
            .directory(project.root().toFile())
            .start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("<" + word + ">");
    assertThat(shell.waitFor()).isZero();
  }

  @Test
  void longSourceLineIsCutBetweenCharacters() throws IOException {
    String face = Character.toString(0x1F600);
    project.write("A.java", face.repeat(200));
    project.record(new Recorded().add(1, "A.f:1"));
    assertThat(hotline("report").out()).contains("  " + face.repeat(97) + "...\n");
  }

  @Test
  void headingSaysWhenATableIsCutShort() throws IOException {
    Recorded recording = new Recorded();
    for (int line = 1; line <= 45; line++) {
      recording.add(line, "A.f:" + line);
    }
    project.record(recording);
    assertThat(hotline("report").out())
        .contains("Hottest lines (30 of 45)\n", "A.java:16 ", "Hottest methods\n")
        .doesNotContain("A.java:15 ");
  }
}
