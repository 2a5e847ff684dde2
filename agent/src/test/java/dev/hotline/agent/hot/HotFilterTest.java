package dev.hotline.agent.hot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HotFilterTest {
  private static final long MILLI = 1_000_000;
  private static final long SOON = 1000 * MILLI;
  private static final long HOT = 42;

  private final HotFilter filter = new HotFilter(SOON);

  @Test
  void aKeyPassesAtItsSecondTripAndNotBefore() {
    for (int sample = 1; sample < 2 * HotFilter.THRESHOLD; sample++) {
      assertThat(filter.passes(HOT, 1, sample * MILLI)).isFalse();
    }
    assertThat(filter.passes(HOT, 1, 20 * MILLI)).isTrue();
  }

  @Test
  void aColdKeyThatTripsTheCounterOfAHotOneDoesNotPass() {
    long cold =
        LongStream.iterate(HOT + 1, key -> key + 1)
            .filter(key -> HotFilter.counterOf(key) == HotFilter.counterOf(HOT))
            .findFirst()
            .orElseThrow();
    int hotPasses = 0;
    for (long now = 0; now < 100 * SOON; now += SOON / 4) {
      // The worst case: each of the cold key's samples is the one that trips the counter.
      filter.passes(HOT, HotFilter.THRESHOLD - 1, now);
      assertThat(filter.passes(cold, 1, now)).isFalse();
      for (int trip = 0; trip < 20; trip++) {
        hotPasses += filter.passes(HOT, HotFilter.THRESHOLD, now) ? 1 : 0;
      }
    }
    assertThat(hotPasses).isPositive();
  }

  @Test
  void aKeyThatWasHotLongAgoHasToBecomeHotAgain() {
    assertThat(filter.passes(HOT, 2 * HotFilter.THRESHOLD, 0)).isTrue();

    assertThat(filter.passes(HOT, HotFilter.THRESHOLD, 60 * SOON)).isFalse();
    assertThat(filter.passes(HOT, HotFilter.THRESHOLD, 60 * SOON + MILLI)).isTrue();
  }

  @Test
  void aSlowTrickleNeverPasses() {
    for (long now = 0; now < 1000 * SOON; now += SOON / 2) {
      assertThat(filter.passes(HOT, 1, now)).isFalse();
    }
  }

  @Test
  void aHotKeyPassesAmongManyColdOnes() {
    Random keys = new Random(1);
    int passes = 0;
    for (int sample = 0; sample < 100_000; sample++) {
      boolean hot = sample % 10 == 0;
      boolean passed = filter.passes(hot ? HOT : keys.nextLong(), 1, sample * MILLI);
      assertThat(passed && !hot).isFalse();
      passes += passed ? 1 : 0;
    }
    assertThat(passes).isPositive();
  }
}
