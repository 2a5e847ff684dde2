package dev.hotline.annotator.read;

import dev.hotline.format.Event;
import dev.hotline.format.Sum;
import dev.hotline.util.Glob;
import java.util.List;
import java.util.function.Predicate;

/**
 * Which samples to keep. Choosing as they are read makes memory follow the distinct stacks.
 *
 * @param threads none for every thread
 * @param fromNanos counted from each recording's start, like {@code toNanos}
 * @param keepsTimes whether each sample is to know when it was taken, which takes memory
 * @param benchmarks takes the name of a recording's benchmark, which may be empty
 */
public record Selection(
    List<Glob> threads,
    long fromNanos,
    long toNanos,
    Event event,
    boolean keepsTimes,
    Predicate<String> benchmarks,
    boolean keepsBuildTools) {
  public static Selection allOf(Event event) {
    return new Selection(List.of(), 0, Long.MAX_VALUE, event, false, name -> true, false);
  }

  /** The same samples of another event. */
  public Selection of(Event other) {
    return new Selection(
        threads, fromNanos, toNanos, other, keepsTimes, benchmarks, keepsBuildTools);
  }

  boolean keepsThread(String name) {
    return threads.isEmpty() || threads.stream().anyMatch(glob -> glob.matches(name));
  }

  /** A slice goes by its start, so that ranges which meet share no sample and miss none. */
  boolean keepsSlice(int slice) {
    long start = slice * Sum.SLICE_NANOS;
    return start >= fromNanos && start < toNanos;
  }
}
