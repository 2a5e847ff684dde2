package dev.hotline.annotator.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WhenTest {
  private static List<Long> weightsOf(When when) {
    return IntStream.range(0, when.size()).mapToObj(when::weight).toList();
  }

  @Test
  void aPartComesEvenlyFromAllSlicesAndThePartsAddUp() {
    When left = When.at(0, 10).copy();
    left.add(When.at(1, 1));
    left.add(When.at(2, 29));

    assertThat(weightsOf(left.take(12))).containsExactly(3L, 0L, 9L);
    assertThat(weightsOf(left.take(28))).containsExactly(7L, 1L, 20L);
    assertThat(weightsOf(left)).containsOnly(0L);
  }

  @Test
  void aLongRunTakesBoundedMemory() {
    When all = When.at(0, 1).copy();
    IntStream.range(1, 100_000).forEach(slice -> all.add(When.at(slice, 1)));

    assertThat(all.size()).isLessThanOrEqualTo(4 * Timeline.MAX_BUCKETS);
    assertThat(weightsOf(all).stream().mapToLong(it -> it).sum()).isEqualTo(100_000);
  }
}
