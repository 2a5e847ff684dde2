package dev.hotline.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Work;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SliceCountsTest {
  private static final long MILLI = 1_000_000;

  @Test
  void aLateReadingIsSpreadAndNothingIsCountedTwice() {
    SliceCounts counts = new SliceCounts(1000);
    counts.read(100 * MILLI, 1007);
    counts.read(350 * MILLI, 1257);
    Work first = counts.take();
    counts.read(400 * MILLI, 1260);
    Work second = counts.take();

    assertThat(IntStream.range(0, first.endSlice()).mapToLong(first::in))
        .containsExactly(7L, 100L, 100L, 50L);
    assertThat(second.firstSlice()).isEqualTo(3);
    assertThat(IntStream.range(3, second.endSlice()).mapToLong(second::in)).containsExactly(3L, 0L);
  }
}
