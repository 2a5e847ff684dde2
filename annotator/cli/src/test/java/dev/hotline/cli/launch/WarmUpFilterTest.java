package dev.hotline.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Block;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.format.Work;
import dev.hotline.stack.Frame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WarmUpFilterTest {
  private static final long SECOND = 1_000_000_000;

  private final List<Block> passed = new ArrayList<>();
  private Run facts = new Run();

  @Test
  void theWarmUpIsLeftOutAndTheClockStartsAfterIt() throws IOException {
    record(3, 2);

    assertThat(slices()).containsExactly(10, 20);
    assertThat(lastStatus().elapsedNanos()).isEqualTo(2 * SECOND);
    assertThat(lastStatus().lost()).isEqualTo(2);
    assertThat(passed)
        .filteredOn(Work.class::isInstance)
        .extracting(block -> ((Work) block).firstSlice())
        .containsExactly(10, 20);
  }

  @Test
  void statedOperationsKeepTheWarmUp() throws IOException {
    facts = new Run().with(Fact.OPERATIONS, 5);
    record(3, 2);

    assertThat(slices()).containsExactly(9, 19, 29, 39, 49);
  }

  @Test
  void aRecordingThatEndsWithItsWarmUpKeepsIt() throws IOException {
    record(3, 0);

    assertThat(slices()).containsExactly(9, 19, 29);
    assertThat(lastStatus().elapsedNanos()).isEqualTo(3 * SECOND);
  }

  /** Each second has one sample at its end, and loses one. The warm-up is known only at the end. */
  private void record(int warmUp, int settled) throws IOException {
    WarmUpFilter part = new WarmUpFilter(passed::add);
    part.write(facts);
    for (int second = 0; second < warmUp + settled; second++) {
      WindowBuilder window = new WindowBuilder(0);
      window.accept((second + 1) * SECOND - 1, Event.CPU, "main", new Frame[0], 1, Sum.NONE);
      part.write(window.build());
      part.write(new Work(10 * second + 9, 1));
      part.write(new Status((second + 1) * SECOND, 0, second + 1, 0, false));
    }
    part.write(new Run().with(Fact.SETTLED_NANOS, warmUp * SECOND));
    part.end();
  }

  private List<Integer> slices() {
    return passed.stream()
        .flatMap(block -> block instanceof Window window ? window.sums().stream() : Stream.empty())
        .map(Sum::slice)
        .toList();
  }

  private Status lastStatus() {
    return passed.stream()
        .filter(Status.class::isInstance)
        .map(Status.class::cast)
        .reduce((a, b) -> b)
        .orElseThrow();
  }
}
