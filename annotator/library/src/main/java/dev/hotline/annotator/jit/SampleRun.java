package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.Sample;
import java.util.List;

/**
 * Samples that a walk of one recording's call tree meets in a row, such as those under a frame. Two
 * runs of a walk are apart, or one lies within the other.
 */
final class SampleRun {
  /** Those of the recording's samples that have their times, as the walk meets them. */
  final List<Sample> walk;

  final int from;
  final int to;

  /** With that of the samples that have no times. */
  final long weight;

  SampleRun(List<Sample> walk, int from, int length, long weight) {
    this.walk = walk;
    this.from = from;
    this.to = from + length;
    this.weight = weight;
  }

  /** Of a run that is not empty. */
  int recording() {
    return walk.get(from).recording();
  }
}
