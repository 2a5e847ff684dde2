package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Frame;
import java.util.List;

/** A sample, and the frames that go on top of its stack once the tree is at hand. */
record Placed(Sample sample, List<Frame> onTop) {
  static Placed asItIs(Sample sample) {
    return new Placed(sample, List.of());
  }
}
