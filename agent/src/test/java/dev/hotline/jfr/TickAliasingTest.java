package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickAliasingTest {
  private static final long TICK = 4000;

  @ParameterizedTest
  @CsvSource({"10000, true", "8000, true", "50000, true", "100000, true", "10472, false"})
  void taskIsInStepWhereItsPeriodSoonMeetsTheTicks(long period, boolean inStep) {
    assertThat(TickAliasing.isInStep(hits(() -> period, 700, 200), 1, TICK)).isEqualTo(inStep);
  }

  @Test
  void taskThatComesAtRandomNeverIs() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int count =
          TickAliasing.FEWEST
              + random.nextInt(trial % 2 == 0 ? 3 : 60); // Chance shows most in a few.
      List<Long> hits = hits(() -> 1000 + random.nextInt(20_000), 900, count);

      assertThat(TickAliasing.isInStep(hits, 1, TICK)).isFalse();
    }
  }

  @Test
  void taskThatLastsForManyTicksIsSeenWellEnough() {
    assertThat(TickAliasing.isInStep(hits(() -> 200_000, 100_000, 40), 25, TICK)).isFalse();
  }

  @Test
  void threadsOfAPoolAreJudgedAsOne() {
    List<Long> hits = hits(() -> 8000, 700, 28);
    Map<Long, List<Long>> wakings = Map.of(1L, hits.subList(0, 14), 2L, hits.subList(14, 28));

    assertThat(new TickAliasing().judge(wakings, Map.of(), id -> "worker-" + id, TICK))
        .containsOnly(1L, 2L);
    assertThat(new TickAliasing().judge(wakings, Map.of(), id -> id + "-alone", TICK)).isEmpty();
  }

  @Test
  void threadWithFewWakingsInAChunkIsJudgedWithItsEarlierOnes() {
    List<Long> hits = hits(() -> 8000, 700, 28);
    TickAliasing aliasing = new TickAliasing();

    assertThat(judge(aliasing, hits.subList(0, 14))).isEmpty();
    assertThat(judge(aliasing, hits.subList(14, 28))).containsOnly(1L);
  }

  private static Set<Long> judge(TickAliasing aliasing, List<Long> wakings) {
    return aliasing.judge(Map.of(1L, wakings), Map.of(), id -> "main", TICK);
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
