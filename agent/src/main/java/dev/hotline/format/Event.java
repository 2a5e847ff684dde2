package dev.hotline.format;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a sample measures. The file stores the ordinal, so a new constant goes last. */
public enum Event {
  /** CPU time. A sample's weight is the number of intervals that it stands for. */
  CPU("cpu", "CPU time"),
  /** Time by the clock, whether the thread runs or waits. The weight is in intervals too. */
  WALL("wall", "wall time"),
  /** Allocation on the heap. The weight is the bytes that a sample stands for. */
  ALLOC("alloc", "bytes allocated"),
  /** Waiting for a lock that another thread holds. The weight is in nanoseconds. */
  LOCK("lock", "time spent waiting for locks"),
  /** Objects that are still reachable at the end. The weight is in bytes. */
  LIVE("live", "bytes still reachable");

  /** All of them, in the order in which they are offered. */
  public static final List<Event> ALL = List.of(values());

  // Lowering the case of its name would fix the default locale before the program has chosen it.
  private final String spelling;
  private final String measure;

  Event(String spelling, String measure) {
    this.spelling = spelling;
    this.measure = measure;
  }

  /** The event that {@code --event} spells so. */
  public static Optional<Event> named(String name) {
    return Arrays.stream(values()).filter(event -> event.toString().equals(name)).findFirst();
  }

  /** The event that a recording's facts name. CPU time has many spellings. */
  public static Event of(Run facts) {
    return named(facts.text(Run.Fact.EVENT)).orElse(CPU);
  }

  /** What the weights measure, as words for the middle of a sentence. */
  public String measure() {
    return measure;
  }

  /** Whether a clock takes the samples, at whatever instruction the thread happens to be. */
  public boolean isTimed() {
    return this == CPU || this == WALL;
  }

  /** Whether its samples can be of threads that wait. */
  public boolean hasWaits() {
    return this == WALL || this == LOCK;
  }

  /** Whether its samples are taken by bytes allocated, and weigh bytes. */
  public boolean isInBytes() {
    return this == ALLOC || this == LIVE;
  }

  /** As {@code --event} spells it. */
  @Override
  public String toString() {
    return spelling;
  }
}
