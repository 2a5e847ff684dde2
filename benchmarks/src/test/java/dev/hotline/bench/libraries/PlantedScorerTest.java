package dev.hotline.bench.libraries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlantedScorerTest {
  private static final List<String> LISTING =
      """
                     :00007f00 <int A.f(int)>: /* C2 total:    200 100.000 */
          30 15.0000 :  7f01:  imul    eax,ebx,0x40000001   ; = A.java:5 (g) < B.java:9
           6  3.0000 :  7f07:  xor     eax,[r10+0x70]       ; ~ A.java:5
          10  5.0000 :  7f0b:  imul    eax,0xc0000001       ; ~ B.java:9
          18  9.0000 :  7f11:  imul    eax,0x1f             ; ? A.java:7
          50 25.0000 :  7f14:  add     eax,0x40000001       ; = A.java:8
                     :  7f19:  imul    eax,0x40000001       ; ~ A.java:8
                     :  ...
      """
          .lines()
          .toList();

  private final PlantedScorer scorer =
      new PlantedScorer(Map.of(0x40000001, "A.java:5", 0xc0000001, "A.java:5"));

  @Test
  void aPlantedMultiplicationIsJudgedByItsInnermostLine() {
    Mistakes mistakes = scorer.score(LISTING);

    assertThat(mistakes.samples()).isEqualTo(40);
    assertThat(mistakes.percent()).isEqualTo(25);
    assertThat(mistakes.commonest(3)).containsExactly("`A.java:5 as B.java:9` (10)");
  }

  @Test
  void onArm64TheFactorIsThatWhichARegisterStillHolds() {
    List<String> listing =
        """
                       :  7f00:  mov     w10, #0x1             ; ~ A.java:5
                       :  7f04:  movk    w10, #0x4000, lsl #16 ; ~ A.java:5
            30 15.0000 :  7f08:  mul     w11, w1, w10          ; = A.java:5
                       :  7f0c:  str     w10, [sp]             ; ~ A.java:5
            10  5.0000 :  7f10:  madd    w12, w10, w11, w2     ; ~ B.java:9
            18  9.0000 :  7f14:  madd    w10, w11, w12, w10    ; = A.java:7
            50 25.0000 :  7f18:  mul     w11, w1, w10          ; = A.java:8
        """
            .lines()
            .toList();

    Mistakes mistakes = scorer.score(listing);

    assertThat(mistakes.samples()).isEqualTo(40);
    assertThat(mistakes.commonest(3)).containsExactly("`A.java:5 as B.java:9` (10)");
  }

  @Test
  void keptMarksScoreTheSame(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("marks.tsv");
    scorer.write(file);

    Mistakes mistakes = PlantedScorer.read(file).score(LISTING);

    assertThat(mistakes.samples()).isEqualTo(40);
    assertThat(mistakes.percent()).isEqualTo(25);
  }

  @Test
  void damagedMarksAreRefused(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("marks.tsv"), "40000001\tA.ja");

    assertThatIOException()
        .isThrownBy(() -> PlantedScorer.read(file))
        .withMessageContaining("delete it");
  }

  @Test
  void rawSamplesAndTheirLineAreThoseOfTheNextInstruction() {
    Mistakes mistakes = scorer.scoreRaw(LISTING);

    assertThat(mistakes.samples()).isEqualTo(24);
    assertThat(mistakes.commonest(3)).containsExactly("`A.java:5 as A.java:7` (18)");
  }
}
