package dev.hotline.bench.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.hotline.bench.harness.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScorerTest {
  private static final Harness HARNESS = new Harness(Path.of(".."), System.out, System.err);

  private static final Offset<Double> ROUNDING = within(1e-9);

  private final Scorer scorer =
      new Scorer(
          "Outer",
          """
          class Outer {
            static final class A {
              one(); // cost 1
              static final class Inner {
                three(); // cost 3
              }
              free(); // cost 9 is not at the end
            }
            static final class B {
              all(); // cost 2
            }
            static final class Data {}
          }
          """
              .lines()
              .toList());

  private SuiteScore score(String... rows) {
    return scorer.score(List.of(rows));
  }

  @Test
  void theKnownSharesMisplaceNothing() {
    KernelScore a = score("Outer$A.run:3 100", "Outer$A$Inner.apply:5 300").kernel("A");
    assertThat(a.samples()).isEqualTo(400);
    assertThat(a.misplaced()).isZero();
  }

  @Test
  void misplacedIsTheShareThatWouldHaveToMove() {
    SuiteScore score = score("Outer$A.run:3 200", "Outer$A.run:5 160", "Outer$A.run:7 40");
    assertThat(score.kernel("A").misplaced()).isCloseTo(35, ROUNDING);
  }

  @Test
  void aSampleBelongsToTheInnermostKernelFrameWithALine() {
    SuiteScore score =
        score(
            "Outer.main:1;Outer$A.run:3;Outer$B.run:10_[i] 100",
            "Outer$B.run:10_[j];Outer$Data.fill:12;a native frame 100",
            "Outer$B.run:10;Outer$A$$Lambda$1.0x01.apply 100",
            "NotOuter$B.run:11 1000",
            "");
    assertThat(score.kernel("A").samples()).isZero();
    assertThat(score.kernel("B").samples()).isEqualTo(300);
    assertThat(score.kernel("B").misplaced()).isZero();
  }

  @Test
  void kernelsWeighTheSameWhateverTheirSamples() {
    SuiteScore score = score("Outer$A.run:3 200", "Outer$B.run:10 9500", "Outer$B.run:9 500");
    assertThat(score.kernels()).extracting(KernelScore::name).containsExactly("A", "B");
    assertThat(score.mean()).isCloseTo(40, ROUNDING);
    assertThat(score.worst()).isCloseTo(75, ROUNDING);
  }

  @Test
  void aGainOnOneKernelDoesNotHideALossOnAnother() {
    SuiteScore raw = score("Outer$A.run:3 200", "Outer$B.run:10 200");
    SuiteScore mixed = score("Outer$A.run:5 200", "Outer$B.run:10 180", "Outer$B.run:9 20");
    SuiteScore wrong = score("Outer$A.run:7 200", "Outer$B.run:9 200");
    assertThat(mixed.largestLossTo(raw)).isCloseTo(10, ROUNDING);
    assertThat(raw.largestLossTo(wrong)).isZero();
  }

  @Test
  void tooFewSamplesGiveNoScore() {
    SuiteScore score = score("Outer$A.run:3 199", "Outer$B.run:10 200");
    assertThat(score.kernel("B").hasEnoughSamples()).isTrue();
    assertThatIllegalStateException()
        .isThrownBy(score::mean)
        .withMessage("A: only 199 samples, too few to score");
  }

  @Test
  void aProgramWithoutCostsIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Scorer("Plain", List.of("class Plain {}")));
  }

  @ParameterizedTest
  @EnumSource
  void everyKernelOfASuiteHasCostsAndIsRun(Suite suite) throws IOException {
    Path source = suite.source(HARNESS);
    String text = Files.readString(source);
    List<String> run =
        Pattern.compile("(\\w+)::run\\b")
            .matcher(text)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(Scorer.of(source).score(List.of()).kernels())
        .extracting(KernelScore::name)
        .containsExactlyElementsOf(run);
  }

  @ParameterizedTest
  @EnumSource
  void boxingReachesEveryKernelAndMovesNoLine(Suite suite) throws IOException {
    Path source = suite.source(HARNESS);
    List<String> lines = Boxing.added(Files.readString(source)).lines().toList();

    assertThat(lines)
        .hasSameSizeAs(Files.readAllLines(source))
        .filteredOn(line -> line.contains("boxed = "))
        .hasSameSizeAs(Scorer.of(source).score(List.of()).kernels());
  }
}
