package dev.hotline.bench.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NeverRanScorerTest {
  private final NeverRanScorer scorer =
      new NeverRanScorer(
          Map.of("a.Lexer", Map.of(1, true, 2, false), "a.Lexer$Token", Map.of(7, false)));

  @Test
  void aSampleIsWrongIfAnyOfItsFramesNeverRan() {
    Mistakes mistakes =
        scorer.score(
            List.of(
                "Main.main:3;a.Lexer.next:1 170",
                "a.Lexer.next:2;a.Lexer.peek:1;java.lang.String.charAt:9 20",
                "a.Lexer.next:2;a.Lexer$Token.<init>:7_[i] 10"));

    assertThat(mistakes.samples()).isEqualTo(200);
    assertThat(mistakes.percent()).isEqualTo(15);
    assertThat(mistakes.commonest(3))
        .containsExactly("`a.Lexer.next:2` (20)", "`a.Lexer$Token.<init>:7` (10)");
  }

  @Test
  void aSampleWithNoKnownLineIsNotJudged() {
    List<String> rows = List.of("Main.main:2 5", "a.Lexer.next:3 5", "a.Lexer.next;a stub 5", "");

    assertThat(scorer.score(rows).samples()).isZero();
  }

  @Test
  void keptLinesScoreTheSame(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("lines.tsv");
    scorer.write(file);
    List<String> rows = List.of("a.Lexer.next:1 7", "a.Lexer.next:2 2", "a.Lexer$Token.f:7 1");

    Mistakes mistakes = NeverRanScorer.read(file).score(rows);

    assertThat(mistakes.samples()).isEqualTo(10);
    assertThat(mistakes.percent()).isEqualTo(30);
  }

  @Test
  void damagedLinesAreRefused(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("lines.tsv"), "a.Lexer\t1 2");

    assertThatIOException()
        .isThrownBy(() -> NeverRanScorer.read(file))
        .withMessageContaining("delete it");
  }

  @Test
  void onlyLinesWithCodeInClassesOfOneVersionAreKnown(@TempDir Path directory) throws IOException {
    Path source = directory.resolve("Idle.java");
    Files.writeString(source, "package a; class Idle { int f(int v) {\nv++;\n\nreturn v; } }");
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "" + source)).isZero();
    Map<String, byte[]> classes =
        Map.of("a/Idle", Files.readAllBytes(directory.resolve("Idle.class")));
    Path nothingRan = Files.createFile(directory.resolve("empty.exec"));
    List<String> rows = List.of("a.Idle.f:2 5", "a.Idle.f:3 7");

    assertThat(NeverRanScorer.of(nothingRan, classes, Set.of()).score(rows).commonest(3))
        .containsExactly("`a.Idle.f:2` (5)");
    assertThat(NeverRanScorer.of(nothingRan, classes, Set.of("a/Idle")).score(rows).samples())
        .isZero();
  }
}
