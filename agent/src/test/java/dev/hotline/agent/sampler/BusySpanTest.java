package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BusySpanTest {
  @Test
  void aTrickleBeforeAndAfterTheLoadIsLeftOut() {
    BusySpan span = new BusySpan();

    for (long time = 0; time < 300_000; time += time >= 100_000 && time < 200_000 ? 1 : 1000) {
      span.add(time);
    }

    assertThat(span.startNanos()).isBetween(100_000L, 101_500L);
    assertThat(span.endNanos()).isBetween(198_500L, 200_000L);
  }
}
