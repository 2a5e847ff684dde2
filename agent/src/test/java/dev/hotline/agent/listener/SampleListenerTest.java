package dev.hotline.agent.listener;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.format.Event;
import dev.hotline.format.SampleSink;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SampleListenerTest {
  private static final int WRITERS = 4 * Runtime.getRuntime().availableProcessors();

  // Of different prime lengths, so that fields from two samples do not pass for one sample's.
  private final String[] threads =
      IntStream.range(0, 251).mapToObj(i -> "t" + i).toArray(String[]::new);
  private final Frame[][] stacks = new Frame[257][0];

  private final BitSet delivered = new BitSet();
  private final List<String> faults = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 4096})
  void withMoreWritersThanCoresEachSampleIsDeliveredWholeOrCountedAsLost(int sampleSize) {
    SampleListener listener = new SampleListener(sampleSize);

    int offered = stress(listener, listener::offer, 2_000_000 / WRITERS);

    assertThat(faults).isEmpty();
    assertThat(delivered.cardinality()).isGreaterThanOrEqualTo(sampleSize);
    assertThat(delivered.cardinality() + listener.lost(Event.CPU)).isEqualTo(offered);
  }

  @Test
  void writersThatWaitForRoomLoseNothing() {
    SampleListener listener = new SampleListener(512);

    int offered = stress(listener, listener::put, 200_000 / WRITERS);

    assertThat(faults).isEmpty();
    assertThat(delivered.cardinality()).isEqualTo(offered);
    assertThat(listener.lost(Event.CPU)).isZero();
  }

  @Test
  void losesOnlyWhatFitsInNeitherBuffer() {
    SampleListener listener = new SampleListener(3);

    IntStream.range(0, 10).forEach(id -> give(id, listener::offer));
    listener.drain(false, this::check, this::check);
    give(10, listener::offer);
    listener.drain(true, this::check, this::check);

    assertThat(delivered.stream()).containsExactly(0, 1, 2, 3, 4, 5, 10);
    assertThat(listener.lost(Event.CPU)).isEqualTo(4);
  }

  @Test
  void bufferWhoseSinkRunsOutOfHeapIsCountedAndHasRoomAgain() {
    SampleBuffer buffer = new SampleBuffer(1);
    buffer.write(buffer.claim(), 0, Event.CPU, "main", new Frame[0], 1, 0, false);
    SampleSink full =
        (nanos, event, thread, stack, weight, address) -> {
          throw new OutOfMemoryError();
        };

    assertThatThrownBy(() -> buffer.drain(full, full)).isInstanceOf(OutOfMemoryError.class);

    assertThat(buffer.drained(Event.CPU)).isOne();
    assertThat(buffer.isFull()).isFalse();
    assertThat(buffer.claim()).isZero();
  }

  @Test
  void nobodyWaitsForRoomOnceItIsClosed() {
    SampleListener listener = new SampleListener(1);
    listener.close();

    IntStream.range(0, 5).forEach(id -> give(id, listener::put));

    assertThat(listener.lost(Event.CPU)).isEqualTo(3);
  }

  @Test
  void bufferIsFullOnlyWhenAnEarlierSlotIsFilledToo() {
    SampleBuffer buffer = new SampleBuffer(2);
    int early = buffer.claim();
    int late = buffer.claim();

    assertThat(buffer.claim()).isEqualTo(SampleBuffer.NO_ROOM);
    assertThat(buffer.write(late, 0, Event.CPU, "t", stacks[0], 1, 0, false)).isFalse();
    assertThat(buffer.isFull()).isFalse();
    assertThat(buffer.write(early, 0, Event.CPU, "t", stacks[0], 1, 0, false)).isTrue();
  }

  @Test
  void drainWaitsForAWriterThatHoldsASlot() throws InterruptedException {
    SampleBuffer buffer = new SampleBuffer(2);
    int slot = buffer.claim();
    Thread organizer = new Thread(() -> buffer.drain(this::check, this::check));
    organizer.start();
    while (organizer.isAlive() && organizer.getState() != Thread.State.TIMED_WAITING) {
      Thread.yield();
    }

    give(
        7,
        (nanos, event, thread, stack, weight, address) ->
            buffer.write(slot, nanos, event, thread, stack, weight, address, false));
    organizer.join();

    assertThat(faults).isEmpty();
    assertThat(delivered.stream()).containsExactly(7);
  }

  /** Drains full and part-filled buffers in turn while the writers run, and returns their total. */
  private int stress(SampleListener listener, SampleSink writer, int each) {
    List<Thread> writers = new ArrayList<>();
    for (int i = 0; i < WRITERS; i++) {
      IntStream ids = IntStream.range(i * each, (i + 1) * each);
      writers.add(new Thread(() -> ids.forEach(id -> give(id, writer))));
    }
    writers.forEach(Thread::start);
    for (boolean all = false; writers.stream().anyMatch(Thread::isAlive); all = !all) {
      listener.drain(all, this::check, this::check);
    }
    listener.drain(true, this::check, this::check);
    return WRITERS * each;
  }

  /** Every field, and each half of the long ones, follows from the id. */
  private void give(int id, SampleSink sink) {
    long nanos = (long) ~id << 32 | id;
    sink.accept(
        nanos,
        Event.CPU,
        threads[id % threads.length],
        stacks[id % stacks.length],
        ~nanos,
        31 * nanos);
  }

  private void check(
      long nanos, Event event, String thread, Frame[] stack, long weight, long address) {
    int id = (int) nanos;
    give(
        id,
        (n, e, t, s, w, a) -> {
          if (n != nanos
              || e != event
              || !t.equals(thread)
              || s != stack
              || w != weight
              || a != address) {
            faults.add(id + " is torn");
          }
        });
    if (delivered.get(id)) {
      faults.add(id + " came twice");
    }
    delivered.set(id);
  }
}
