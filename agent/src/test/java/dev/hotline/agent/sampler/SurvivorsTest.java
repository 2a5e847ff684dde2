package dev.hotline.agent.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.hotline.format.SampledObjects.Item;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SurvivorsTest {
  private static final int CAPACITY = 1024;

  private final BitSet freed = new BitSet();
  private final BitSet held = new BitSet();

  private Survivors survivors(long seed) {
    return new Survivors(CAPACITY, new SplittableRandom(seed), freed::get, held::clear);
  }

  /** An object's slot is its time too. */
  private void add(Survivors survivors, int time, String type, long weight) {
    held.set(time);
    Frame[] stack = {Allocated.markOf(type)};
    survivors.add(new Item(time, 64, 0, time, "main", stack), weight, time);
  }

  @Test
  void thinningFavoursNoTimeAndKeepsWhatIsHeavy() {
    int objects = 40 * CAPACITY;
    int runs = 20;
    double[] quarters = new double[Allocated.QUARTERS];
    for (int seed = 0; seed < runs; seed++) {
      Survivors survivors = survivors(seed);
      add(survivors, 0, "Heavy", 1_000_000);
      for (int time = 1; time <= objects; time++) {
        add(survivors, time, "Light", 100);
      }
      List<Long> weights = new ArrayList<>();
      survivors.report(
          new long[] {objects / 4, objects / 2, objects / 4 * 3},
          objects,
          (nanos, event, thread, stack, weight, address) -> {
            weights.add(weight);
            quarters[Allocated.quarterOf(stack[0])] += nanos == 0 ? 0 : (double) weight / runs;
          });
      assertThat(weights).hasSize(held.cardinality()).contains(1_000_000L);
      assertThat(weights).hasSizeBetween(CAPACITY / 2, CAPACITY);
      held.clear();
    }

    // Each has some 4,000 samples, so this is four standard errors.
    for (double bytes : quarters) {
      assertThat(bytes).isCloseTo(100.0 * objects / 4, withinPercentage(6.5));
    }
  }

  @Test
  void evictionsMarkAPlaceAndGarbageThatDiesYoungDoesNot() {
    Survivors survivors = survivors(1);
    for (int time = 0; time < 4000; time += 2) {
      add(survivors, time, "Cached", 100);
      add(survivors, time + 1, "Leaked", 100);
      if (time >= 400) {
        freed.set(time - 400);
      }
      freed.set(time + 1, time < 2400 || time % 40 != 0);
      if (time % 20 == 0) {
        survivors.sweep(time);
      }
    }
    survivors.sweep(4000);

    List<Frame> marks = new ArrayList<>();
    survivors.report(
        new long[0], 4000, (nanos, event, thread, stack, weight, at) -> marks.add(stack[0]));

    assertThat(marks)
        .hasSize(200 + 40)
        .allMatch(it -> Allocated.replaces(it) == it.method().name().endsWith("Cached"));
  }
}
