package dev.hotline.jfr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * Tells whether the ticks that find a thread at work after a sleep come round like clockwork. They
 * then meet the same few points of its work each time, and say nothing of the rest.
 */
final class TickAliasing {
  static final int FEWEST = 16;

  // With more points than this, the lines of the work are seen well enough.
  private static final int MOST_POINTS = 8;
  private static final int LONGEST_CYCLE_TICKS = 250;
  private static final double STANDARD_ERRORS = 8;
  private static final int MOST_REMEMBERED = 64;
  private static final int MOST_THREADS = 10_000;

  // Of the chunks before, for a thread that has too few in one to be judged by.
  private final Map<Long, List<Long>> earlierWakings = new HashMap<>();

  /**
   * The threads that are in step in the next chunk, given the wakings and the number of samples of
   * each. A task may go round the threads of a pool, so those are also judged as one.
   */
  Set<Long> judge(
      Map<Long, List<Long>> wakings,
      Map<Long, Long> samples,
      LongFunction<String> names,
      long tickNanos) {
    Map<String, List<Long>> groups = new HashMap<>();
    for (long thread : wakings.keySet()) {
      String pool = names.apply(thread).replaceFirst("\\d{1,9}$", "");
      groups.computeIfAbsent("pool " + pool, name -> new ArrayList<>()).add(thread);
      groups.put("thread " + thread, List.of(thread));
    }
    Set<Long> inStep = new HashSet<>();
    for (List<Long> threads : new HashSet<>(groups.values())) {
      List<Long> times = new ArrayList<>();
      long taken = 0;
      for (long thread : threads) {
        times.addAll(wakings.getOrDefault(thread, List.of()));
        taken += samples.getOrDefault(thread, 0L);
      }
      double each = (double) taken / times.size();
      if (times.size() < MOST_REMEMBERED) {
        threads.forEach(thread -> times.addAll(earlierWakings.getOrDefault(thread, List.of())));
      }
      if (times.size() >= FEWEST && isInStep(times, each, tickNanos)) {
        inStep.addAll(threads);
      }
    }
    remember(wakings);
    return inStep;
  }

  private void remember(Map<Long, List<Long>> wakings) {
    Map<Long, List<Long>> latest = new HashMap<>();
    wakings.forEach(
        (thread, times) -> {
          List<Long> all = new ArrayList<>(earlierWakings.getOrDefault(thread, List.of()));
          all.addAll(times);
          latest.put(thread, all.subList(Math.max(0, all.size() - MOST_REMEMBERED), all.size()));
        });
    if (earlierWakings.size() > MOST_THREADS) {
      earlierWakings.clear();
    }
    earlierWakings.putAll(latest);
  }

  /**
   * Judges at least {@link #FEWEST} times.
   *
   * @param each the samples that the thread has for each of them
   */
  static boolean isInStep(List<Long> wakings, double each, long tickNanos) {
    double pairs = wakings.size() * (wakings.size() - 1.0) / 2;
    for (int cycle = 2; cycle <= LONGEST_CYCLE_TICKS; cycle++) {
      int[] atPoint = new int[cycle];
      long alike = 0;
      for (long nanos : wakings) {
        long ticks = Math.round((double) (nanos - wakings.get(0)) / (double) tickNanos);
        alike += atPoint[Math.floorMod(ticks, cycle)]++;
      }
      double byChance = pairs / cycle;
      if (alike >= Math.max(2 * byChance, pairs * Math.max(1, each) / MOST_POINTS)
          && alike >= byChance + STANDARD_ERRORS * (Math.sqrt(byChance) + 1)) {
        return true;
      }
    }
    return false;
  }
}
