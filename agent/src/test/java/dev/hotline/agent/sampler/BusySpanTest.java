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

    assertThat(span.quarters(300_000, false)[0]).isBetween(124_000L, 126_000L);
    assertThat(span.quarters(300_000, false)[2]).isBetween(174_000L, 176_000L);
    assertThat(span.quarters(150_000, false)[1]).isBetween(124_000L, 126_000L);
  }

  @Test
  void byBytesTheCrawlOfAFullHeapIsNoQuarterOfItsOwn() {
    BusySpan span = new BusySpan();

    for (long time = 0; time < 1090; time += time < 90 ? 1 : 100) {
      span.add(time);
    }

    assertThat(span.quarters(2000, true)).containsExactly(25, 50, 75);
  }
}
