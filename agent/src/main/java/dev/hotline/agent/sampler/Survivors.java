package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import dev.hotline.format.SampleSink;
import dev.hotline.format.SampledObjects.Item;
import dev.hotline.format.Sum;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.util.PairIds;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * The sampled objects that the collector has not freed. When they are too many, the light ones are
 * thinned out by lot and those that stay weigh that much more, so no line gains or loses by it.
 */
final class Survivors {
  private static final int MOST_PLACES = 1 << 14;

  private final SplittableRandom random;
  private final IntPredicate isFreed;
  private final IntConsumer release;
  private final Item[] items;
  private final long[] weights;
  private int size;
  private long grain;

  // For each place, what has died of it, as bytes times the square of their age at most. The
  // square keeps much garbage that dies young from looking like the evictions of a cache.
  private final PairIds places = new PairIds();
  private final double[] deaths = new double[MOST_PLACES];

  /** Both functions take an object's slot. */
  Survivors(int capacity, SplittableRandom random, IntPredicate isFreed, IntConsumer release) {
    this.items = new Item[capacity];
    this.weights = new long[capacity];
    this.random = random;
    this.isFreed = isFreed;
    this.release = release;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** The least weight that the last thinning left, or 0. */
  long grain() {
    return grain;
  }

  void add(Item item, long weight, long nowNanos) {
    if (size == items.length) {
      sweep(nowNanos);
      while (size > items.length / 4 * 3) {
        thin();
      }
    }
    items[size] = item;
    weights[size++] = weight;
  }

  /** Lets go of those that have been freed. */
  void sweep(long nowNanos) {
    for (int i = size - 1; i >= 0; i--) {
      if (isFreed.test(items[i].slot)) {
        int place = placeOf(items[i]);
        if (place != PairIds.NONE) {
          deaths[place] += ageingOf(i, nowNanos);
        }
        remove(i);
      }
    }
  }

  void retain(Predicate<Item> wanted) {
    for (int i = size - 1; i >= 0; i--) {
      if (!wanted.test(items[i])) {
        remove(i);
      }
    }
  }

  long bytesOf(Predicate<Item> wanted) {
    long bytes = 0;
    for (int i = 0; i < size; i++) {
      bytes += wanted.test(items[i]) ? weights[i] : 0;
    }
    return bytes;
  }

  private void remove(int index) {
    release.accept(items[index].slot);
    items[index] = items[--size];
    weights[index] = weights[size];
    Arrays.fill(items, size, size + 1, null);
  }

  private void thin() {
    grain = Math.max(1, grain / 4);
    while (expectedAt(grain) > items.length / 3.0 * 2) {
      grain += grain / 8 + 1;
    }
    for (int i = size - 1; i >= 0; i--) {
      if (random.nextDouble() * (double) grain < (double) weights[i]) {
        weights[i] = Math.max(weights[i], grain);
      } else {
        remove(i);
      }
    }
  }

  /** How many would stay if none were to weigh less. */
  private double expectedAt(long least) {
    double expected = 0;
    for (int i = 0; i < size; i++) {
      expected += weights[i] >= least ? 1 : (double) weights[i] / (double) least;
    }
    return expected;
  }

  private double ageingOf(int index, long nowNanos) {
    double age = (double) (nowNanos - items[index].nanos);
    return (double) weights[index] * age * age;
  }

  /** A place is a class, and the innermost line outside the JDK. There may be too many to know. */
  private int placeOf(Item item) {
    int line = 0;
    for (int i = 1; i < item.stack.length && line == 0; i++) {
      String owner = item.stack[i].method().className();
      boolean ofJdk =
          owner.startsWith("java.") || owner.startsWith("jdk.") || owner.startsWith("sun.");
      line = ofJdk ? 0 : item.stack[i].hashCode();
    }
    int type = item.stack[0].hashCode();
    return places.size() < MOST_PLACES ? places.id(type, line) : places.find(type, line);
  }

  /** Gives each as a sample of the time at which it was made. Later quarters have these starts. */
  void report(long[] starts, long nowNanos, SampleSink sink) {
    double[] lives = new double[MOST_PLACES];
    for (int i = 0; i < size; i++) {
      int place = placeOf(items[i]);
      if (place != PairIds.NONE) {
        lives[place] += ageingOf(i, nowNanos);
      }
    }
    for (int i = 0; i < size; i++) {
      Item item = items[i];
      int place = placeOf(item);
      int quarter = 0;
      while (quarter < starts.length && item.nanos - starts[quarter] >= 0) {
        quarter++;
      }
      boolean replaces = place == PairIds.NONE || 2 * deaths[place] >= lives[place];
      Frame[] stack = item.stack.clone();
      stack[0] = Allocated.surviving(stack[0], quarter, replaces);
      sink.accept(item.nanos, Event.LIVE, item.thread, stack, weights[i], Sum.NONE);
    }
  }
}
