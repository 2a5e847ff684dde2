package dev.hotline.agent.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CounterManagerTest {
  private final CounterManager manager = new CounterManager(ThreadCounters.class);
  private final CounterManager.Handle handle = manager.register(index -> "counter " + index);

  private IntConsumer adding(int index, long amount) throws ReflectiveOperationException {
    var increment = handle.increment(2, index, amount);
    return Bytecodes.instanceOf(Bytecodes.classWith(handle.load(2), increment));
  }

  /** A thread whose id leads it to this thread's counters first. */
  private static Thread inThisLane(Runnable work) {
    return Stream.generate(() -> new Thread(work))
        .filter(
            it -> (it.getId() - Thread.currentThread().getId()) % ThreadCounters.LANE_COUNT == 0)
        .findFirst()
        .orElseThrow();
  }

  @Test
  void countsByOneOrByAnAmountAndPast32Bits() throws Exception {
    handle.initialize(2);
    IntConsumer byOne =
        Bytecodes.instanceOf(Bytecodes.classWith(handle.load(2), handle.increment(2, 0)));
    IntConsumer byMany = adding(1, 0xFFFF_FFFFL);
    for (int i = 0; i < 3; i++) {
      byOne.accept(0);
      byMany.accept(0);
    }
    assertThat(handle.get(0)).isEqualTo(3);
    assertThat(handle.get(1)).isEqualTo(3 * 0xFFFF_FFFFL);
  }

  @Test
  void countingGoesOnFromAValueThatWasSet() throws Exception {
    handle.initialize(1);
    IntConsumer counter = adding(0, 1);
    counter.accept(0);
    handle.set(0, 100);
    counter.accept(0);
    assertThat(handle.get(0)).isEqualTo(101);
    handle.initialize(1);
    assertThat(handle.get(0)).isZero();
  }

  @Test
  void resizingKeepsWhatRemainsAndStartsTheRestAtZero() throws Exception {
    handle.initialize(2);
    adding(0, 5).accept(0);
    adding(1, 7).accept(0);
    handle.resize(1);
    assertThatThrownBy(() -> handle.get(1)).isInstanceOf(IndexOutOfBoundsException.class);
    handle.resize(3);
    assertThat(manager.snapshot().of(handle)).containsExactly(5, 0, 0);
  }

  @Test
  void reportsTheCountersThatAreNotZeroLargestFirst() {
    handle.growAutomatically();
    handle.set(0, 2);
    handle.set(4, 9);
    manager.register(index -> "other").initialize(3);
    assertThat(manager.report())
        .containsExactly(Map.entry("counter 4", 9L), Map.entry("counter 0", 2L));
  }

  @Test
  void losesNothingWhileItGrowsUnderThreadsOfOneLane() throws Exception {
    int threads = 12;
    int each = 200_000;
    handle.growAutomatically();
    IntConsumer first = adding(0, 1);
    AtomicReference<IntConsumer> latest = new AtomicReference<>(adding(1, 1));
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      workers.add(
          inThisLane(
              () -> {
                for (int n = 0; n < each; n++) {
                  first.accept(0);
                  latest.get().accept(0);
                }
              }));
      workers.get(i).start();
    }
    for (int index = 2; index < 400; index += 20) {
      latest.set(adding(index, 1));
    }
    for (Thread worker : workers) {
      worker.join();
    }
    long[] values = manager.snapshot().of(handle);
    assertThat(values[0]).isEqualTo((long) threads * each);
    assertThat(Arrays.stream(values).sum()).isEqualTo(2L * threads * each);
  }

  @Test
  void keepsTheCountsOfManyThreadsThatHaveEnded() throws Exception {
    handle.initialize(1);
    IntConsumer counter = adding(0, 1);
    for (int i = 0; i < 300; i++) {
      Thread thread = new Thread(() -> counter.accept(0));
      thread.start();
      thread.join();
    }
    assertThat(handle.get(0)).isEqualTo(300);
  }

  @Test
  void onceClosedItKeepsNoThreadAndALaterOneCountsAfresh() throws Exception {
    handle.initialize(1);
    IntConsumer counter = adding(0, 1);
    counter.accept(0);
    Thread thread = new Thread(() -> counter.accept(0));
    thread.start();
    thread.join();
    WeakReference<Thread> ended = new WeakReference<>(thread);
    thread = null;

    manager.close();
    for (int tries = 0; tries < 100 && ended.get() != null; tries++) {
      System.gc();
    }

    assertThat(ended.get()).isNull();
    counter.accept(0);
    assertThat(handle.get(0)).isEqualTo(1);
  }

  @Test
  void countsNeitherAPausedThreadNorTheAgentsOwn() throws Exception {
    handle.initialize(1);
    IntConsumer counter = adding(0, 1);
    assertThat(manager.setCounting(false)).isTrue();
    counter.accept(0);
    assertThat(manager.setCounting(true)).isFalse();
    counter.accept(0);
    Thread own = inThisLane(() -> counter.accept(0));
    own.setName("hotline-organizer");
    own.start();
    own.join();
    assertThat(handle.get(0)).isEqualTo(1);
  }
}
