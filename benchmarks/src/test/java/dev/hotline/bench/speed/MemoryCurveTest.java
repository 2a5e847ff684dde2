package dev.hotline.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotline.workloads.LongCompile;
import org.junit.jupiter.api.Test;

class MemoryCurveTest {
  @Test
  void theSlopeLeavesOutTheWarmUp() {
    String printed = run(0, 90, 100, 103, 106, 109, 112, 115);

    assertThat(MemoryCurve.resident(printed).slopeOnceWarm()).isCloseTo(6, within(1e-9));
    assertThat(MemoryCurve.liveHeap(printed).slopeOnceWarm()).isZero();
    assertThat(MemoryCurve.resident(printed).plus(MemoryCurve.liveHeap(printed)).at(1))
        .isEqualTo(92);
  }

  @Test
  void theLargestDifferenceIsFoundBeforeAGrowingPeerOvertakes() {
    MemoryCurve ours = MemoryCurve.resident(run(50, 90, 95, 95));
    MemoryCurve theirs = MemoryCurve.resident(run(40, 60, 100, 300));

    assertThat(ours.furthestAbove(theirs)).isEqualTo(1);
  }

  @Test
  void oneReadingRepeatedHasNoSlope() {
    assertThat(MemoryCurve.resident(run(50).repeat(8)).hasSlope()).isFalse();
    assertThat(MemoryCurve.resident(run(50, 50)).hasSlope()).isTrue();
  }

  /** A reading each half minute, among the program's own lines, with 2 MB of live heap. */
  private static String run(int... megabytes) {
    StringBuilder printed = new StringBuilder();
    for (int step = 0; step < megabytes.length; step++) {
      printed.append("rounds=2 millis=700\n");
      printed.append(
          LongCompile.READING + step * 30_000 + " " + megabytes[step] * 1024 + " 2048\n");
    }
    return printed.toString();
  }
}
