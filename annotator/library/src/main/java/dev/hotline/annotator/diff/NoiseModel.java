package dev.hotline.annotator.diff;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.diff.stats.CostPair;
import dev.hotline.annotator.diff.stats.Drift;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.format.Event;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what chance can do to two profiles, from how they were recorded. */
final class NoiseModel {
  // The samples of one place are stored as their sum, which hides that waits differ in length.
  private static final double SPREAD_OF_WAITS = 2;

  // These count the samples that they manage to take, which is not the number that was asked for.
  private static final List<String> UNSTEADY_ENGINES = List.of("jfr", "timer");

  private final Profile before;
  private final Profile after;
  private final double grainBefore;
  private final double grainAfter;

  NoiseModel(Profile before, Profile after, Scale scale) {
    this.before = before;
    this.after = after;
    this.grainBefore = scale.grainOf(before);
    this.grainAfter = scale.grainOf(after);
  }

  CostPair pair(ByRun earlier, ByRun later) {
    double total = earlier.total() + later.total();
    if (total == 0) {
      return new CostPair(earlier, later, grainBefore, grainAfter);
    } else if (before.event().isTimed()) {
      // Time in the kernel comes several samples at once.
      double lumps =
          Math.max(1, (earlier.squares() / grainBefore + later.squares() / grainAfter) / total);
      return new CostPair(earlier, later, lumps * grainBefore, lumps * grainAfter);
    }
    double spread = before.event() == Event.LOCK ? SPREAD_OF_WAITS : 1;
    double grain = spread * (earlier.squares() + later.squares()) / total;
    return new CostPair(earlier, later, grain, grain);
  }

  Drift drift(List<Repeat> earlier, List<Repeat> later) {
    if (samplersDiffer()) {
      return Drift.SAMPLERS;
    } else if (before.event().isInBytes()) {
      return Drift.NONE;
    }
    return tookTurns(earlier, later) ? Drift.NONE : Drift.MACHINE;
  }

  boolean samplersDiffer() {
    List<?> engines = valuesOf(Recording::engine);
    boolean unsteady = engines.stream().anyMatch(UNSTEADY_ENGINES::contains);
    return engines.size() > 1
        || (before.event().isTimed() && unsteady && valuesOf(Recording::intervalNanos).size() > 1);
  }

  /** The distinct values that the sampled recordings of both sides have. */
  List<?> valuesOf(Function<Recording, ?> property) {
    return Stream.of(before, after)
        .flatMap(side -> side.sampledRecordings().stream())
        .map(property)
        .distinct()
        .toList();
  }

  /** Whether most runs were followed by one of the other side, and each side has repeats. */
  private static boolean tookTurns(List<Repeat> earlier, List<Repeat> later) {
    List<Map.Entry<Repeat, Boolean>> runs =
        Stream.concat(
                earlier.stream().map(run -> Map.entry(run, false)),
                later.stream().map(run -> Map.entry(run, true)))
            .sorted(comparingLong(run -> run.getKey().startMillis()))
            .toList();
    long turns =
        IntStream.range(1, runs.size())
            .filter(i -> !runs.get(i).getValue().equals(runs.get(i - 1).getValue()))
            .count();
    return Math.min(earlier.size(), later.size()) > 1 && 2 * turns >= runs.size();
  }
}
