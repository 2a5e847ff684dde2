package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RhythmTest {
  private static final long TICK = 4000;

  @ParameterizedTest
  @CsvSource({"10000, true", "8000, true", "50000, true", "100000, true", "10472, false"})
  void taskIsInStepWhereItsPeriodSoonMeetsTheTicks(long period, boolean inStep) {
    assertThat(Rhythm.isInStep(hits(() -> period, 700, 200), 1, TICK)).isEqualTo(inStep);
  }

  @Test
  void taskThatComesAtRandomNeverIs() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int count = Rhythm.FEWEST + random.nextInt(60);
      List<Long> hits = hits(() -> 1000 + random.nextInt(20_000), 900, count);

      assertThat(Rhythm.isInStep(hits, 1, TICK)).isFalse();
    }
  }

  @Test
  void taskThatLastsForManyTicksIsSeenWellEnough() {
    assertThat(Rhythm.isInStep(hits(() -> 200_000, 100_000, 40), 25, TICK)).isFalse();
  }

  /** The first tick in each burst of work that has one. */
  private static List<Long> hits(LongSupplier gaps, long burst, int count) {
    List<Long> hits = new ArrayList<>();
    for (long start = TICK - 100; hits.size() < count; start += gaps.getAsLong()) {
      long tick = (start / TICK + 1) * TICK;
      if (tick < start + burst) {
        hits.add(tick);
      }
    }
    return hits;
  }
}
