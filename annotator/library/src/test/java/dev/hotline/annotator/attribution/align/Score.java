package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.align.Masked.Mask;
import dev.hotline.annotator.attribution.align.Masked.Truth;
import dev.hotline.format.DebugRecords;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * How well hidden records were inferred. All but {@code cases} count samples.
 *
 * @param right those with the right line in every frame
 * @param sure those that would be marked {@code =}
 */
record Score(long cases, long samples, long right, long sure, long sureAndRight) {
  static final Score NONE = new Score(0, 0, 0, 0, 0);

  // So that nearly every record has its turn to be the one in five.
  private static final int DRAWS = 5;

  static Score of(List<Masked> corpus, Mask mask, Weights weights) {
    Random random = new Random(1);
    Score score = NONE;
    for (Masked masked : corpus) {
      for (int draw = 0; draw < (mask == Mask.ALL ? 1 : DRAWS); draw++) {
        score = score.plus(of(masked, masked.left(mask, random), weights));
      }
    }
    return score;
  }

  private static Score of(Masked masked, DebugRecords left, Weights weights) {
    Alignment alignment = masked.align(left, weights);
    Score score = NONE;
    for (Map.Entry<Integer, Truth> hidden : masked.hiddenFrom(left).entrySet()) {
      long samples = masked.samples()[hidden.getKey()];
      if (hidden.getValue().plain() && samples > 0) {
        Label label = alignment.ofStep(hidden.getKey());
        boolean right = label != null && label.isStrong() && hasLines(label, hidden.getValue());
        long sure = label != null && label.isSure() ? samples : 0;
        score = score.plus(new Score(1, samples, right ? samples : 0, sure, right ? sure : 0));
      }
    }
    return score;
  }

  static boolean hasLines(Label label, Truth truth) {
    return linesOf(label.site().frames(FrameKind.C2)).equals(linesOf(truth.frames()));
  }

  /** A lambda's class has no lines, and no view shows it. */
  private static List<String> linesOf(List<Frame> frames) {
    return frames.stream().filter(it -> it.line() != Frame.NO_LINE).map(Frame::toString).toList();
  }

  Score plus(Score other) {
    return new Score(
        cases + other.cases,
        samples + other.samples,
        right + other.right,
        sure + other.sure,
        sureAndRight + other.sureAndRight);
  }
}
