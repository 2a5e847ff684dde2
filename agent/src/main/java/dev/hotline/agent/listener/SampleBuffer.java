package dev.hotline.agent.listener;

import dev.hotline.format.Event;
import dev.hotline.format.SampleSink;
import dev.hotline.stack.Frame;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Preallocated slots for samples. One fetch-and-add hands out a slot, and a second counts finished
 * writes, since an earlier slot may be filled later.
 */
final class SampleBuffer {
  static final int NO_ROOM = -1;

  private static final long RETRY_NANOS = 50_000;
  private static final Event[] EVENTS = Event.values();
  private static final int TIME = 0;
  private static final int EVENT = 2;
  private static final int IS_TOP = 1 << 8;
  private static final int WEIGHT = 3;
  private static final int ADDRESS = 5;
  private static final int INTS_PER_SAMPLE = 7;

  private final int capacity;
  private final int[] ints;

  // A sample's slot is its stack id and its thread id, so an id never outlives its window, and
  // writers share no table that would need a lock.
  private final Frame[][] stacks;
  private final String[] threads;

  private final AtomicLong claimed = new AtomicLong();
  private final AtomicInteger finished = new AtomicInteger();
  private final long[] drained = new long[EVENTS.length];

  SampleBuffer(int capacity) {
    this.capacity = capacity;
    this.ints = new int[capacity * INTS_PER_SAMPLE];
    this.stacks = new Frame[capacity][];
    this.threads = new String[capacity];
  }

  int claim() {
    long slot = claimed.getAndIncrement();
    return slot < capacity ? (int) slot : NO_ROOM;
  }

  /** Fills a claimed slot, and returns whether that completed the buffer. */
  boolean write(
      int slot,
      long nanos,
      Event event,
      String thread,
      Frame[] stack,
      long weight,
      long address,
      boolean top) {
    int base = slot * INTS_PER_SAMPLE;
    putLong(base + TIME, nanos);
    ints[base + EVENT] = event.ordinal() | (top ? IS_TOP : 0);
    putLong(base + WEIGHT, weight);
    putLong(base + ADDRESS, address);
    stacks[slot] = stack;
    threads[slot] = thread;
    return finished.incrementAndGet() == capacity;
  }

  boolean isFull() {
    return finished.get() == capacity;
  }

  /** Shuts writers out, waits for those that hold a slot, gives up the samples and starts anew. */
  void drain(SampleSink whole, SampleSink tops) {
    int count = (int) Math.min(claimed.getAndSet(capacity), capacity);
    while (finished.get() < count) {
      // The writer may be waiting for this very core.
      LockSupport.parkNanos(RETRY_NANOS);
    }
    for (int slot = 0; slot < count; slot++) {
      drained[ints[slot * INTS_PER_SAMPLE + EVENT] & ~IS_TOP]++;
    }
    try {
      for (int slot = 0; slot < count; slot++) {
        int base = slot * INTS_PER_SAMPLE;
        SampleSink sink = (ints[base + EVENT] & IS_TOP) == 0 ? whole : tops;
        sink.accept(
            getLong(base + TIME),
            EVENTS[ints[base + EVENT] & ~IS_TOP],
            threads[slot],
            stacks[slot],
            getLong(base + WEIGHT),
            getLong(base + ADDRESS));
      }
    } finally {
      Arrays.fill(stacks, 0, count, null);
      finished.set(0);
      claimed.set(0);
    }
  }

  /** The samples that have left it so far, even if their sink failed. */
  long drained(Event event) {
    return drained[event.ordinal()];
  }

  private void putLong(int index, long value) {
    ints[index] = (int) (value >>> 32);
    ints[index + 1] = (int) value;
  }

  private long getLong(int index) {
    return (long) ints[index] << 32 | Integer.toUnsignedLong(ints[index + 1]);
  }
}
