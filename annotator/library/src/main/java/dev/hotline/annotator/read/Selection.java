package dev.hotline.annotator.read;

import dev.hotline.format.Event;
import dev.hotline.format.Sum;
import dev.hotline.util.Glob;
import java.util.List;
import java.util.Optional;

/**
 * Which samples to keep. Choosing as they are read makes memory follow the distinct stacks.
 *
 * @param threads none for every thread
 * @param fromNanos counted from each recording's start, like {@code toNanos}
 * @param event none for the first of cpu, wall, alloc and lock that the input has
 */
public record Selection(List<Glob> threads, long fromNanos, long toNanos, Optional<Event> event) {
  public static final Selection ALL = new Selection(List.of(), 0, Long.MAX_VALUE, Optional.empty());

  boolean keepsThread(String name) {
    return threads.isEmpty() || threads.stream().anyMatch(glob -> glob.matches(name));
  }

  /** A slice goes by its start, so that ranges which meet share no sample and miss none. */
  boolean keepsSlice(int slice) {
    long start = slice * Sum.SLICE_NANOS;
    return start >= fromNanos && start < toNanos;
  }
}
