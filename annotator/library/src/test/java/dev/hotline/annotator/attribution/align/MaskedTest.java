package dev.hotline.annotator.attribution.align;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.RecordedKernels;
import dev.hotline.annotator.attribution.align.Masked.Mask;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.FormatException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaskedTest {
  private static List<Masked> corpus() throws FormatException {
    return corpusOf(RecordedKernels.inMemory());
  }

  private static List<Masked> corpusOf(List<Profile> profiles) throws FormatException {
    List<Masked> corpus = new ArrayList<>();
    for (Profile profile : profiles) {
      corpus.addAll(Masked.in(profile, true));
    }
    return corpus;
  }

  @Test
  void theSafepointsAloneGiveNearlyAllLines() throws FormatException {
    Score score = Score.of(corpus(), Mask.ALL, Weights.FITTED);

    assertThat(score.cases()).isGreaterThan(100);
    assertThat((double) score.right() / score.samples()).isGreaterThan(0.95);
    assertThat((double) score.sureAndRight() / score.sure()).isGreaterThan(0.99);
  }

  @Test
  void theSameWeightsServeArm64() throws IOException {
    List<Masked> corpus = corpusOf(RecordedKernels.onArm64());
    // An emulator's samples say nothing of time, so every instruction counts alike.
    corpus.forEach(Masked::countAlike);

    Score score = Score.of(corpus, Mask.ALL, Weights.FITTED);

    assertThat(score.cases()).isGreaterThan(50);
    assertThat((double) score.right() / score.samples()).isGreaterThan(0.95);
    assertThat((double) score.sureAndRight() / score.sure()).isGreaterThan(0.99);
  }

  @Test
  void theScoreFallsWithoutTheLinks() throws FormatException {
    double[] costs = new double[FeatureTable.FEATURES];
    Arrays.setAll(costs, it -> it < FeatureTable.RECORD.end() ? Weights.FITTED.cost(it) : 0);

    Score score = Score.of(corpus(), Mask.ALL, new Weights(costs));

    assertThat((double) score.right() / score.samples()).isLessThan(0.8);
  }

  @Test
  void aFitMovesTheWeightsThatItCanJudgeAndNoOthers() throws FormatException {
    Weights priors = Weights.parse(Weights.resource("priors.txt"));
    Weights fitted = Weights.parse(Fitting.fit(corpus()));

    assertThat(differences(priors, fitted, FeatureTable.ORDER)).isPositive();
    assertThat(differences(priors, fitted, FeatureTable.RECORD)).isZero();
  }

  /** Else the priors were changed, and the weights not fitted again. */
  @Test
  void theWeightsAllowWhatThePriorsDo() {
    Weights priors = Weights.parse(Weights.resource("priors.txt"));

    for (int feature = 0; feature < FeatureTable.MAKES.end(); feature++) {
      assertThat(Weights.FITTED.odds(feature) > 0).isEqualTo(priors.odds(feature) > 0);
    }
  }

  private static int differences(Weights one, Weights other, FeatureTable table) {
    int count = 0;
    for (int feature = table.at(0, 0); feature < table.end(); feature++) {
      count += Math.abs(one.cost(feature) - other.cost(feature)) > 0.1 ? 1 : 0;
    }
    return count;
  }
}
