package dev.hotline.annotator.diff.stats;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The lines that moved together. Their cost in a run tells how fast the machine was during it. */
final class ControlLines {
  // A line is among them within this part of their common change, and three sampling errors.
  private static final double TOLERANCE = 0.2;
  private static final double SAMPLING_ERRORS = 3;

  private final Set<CostPair> members = Collections.newSetFromMap(new IdentityHashMap<>());
  private final ByRun before;
  private final ByRun after;

  /** There has to be a pair. */
  ControlLines(List<CostPair> pairs) {
    this.before = new ByRun(pairs.get(0).before().runs());
    this.after = new ByRun(pairs.get(0).after().runs());
    double common =
        Medians.of(
            pairs, ControlLines::change, it -> Math.min(it.before().mean(), it.after().mean()));
    for (CostPair pair : pairs) {
      double error = Math.sqrt(pair.samplingVariance()) / pair.level();
      if (Math.abs(change(pair) - common) <= TOLERANCE + SAMPLING_ERRORS * error) {
        members.add(pair);
        before.add(pair.before());
        after.add(pair.after());
      }
    }
  }

  private static double change(CostPair pair) {
    return pair.difference() / pair.level();
  }

  /** The pair as it would be had the other lines cost the same in every run, if they cost any. */
  Optional<CostPair> steadied(CostPair pair) {
    double own = members.contains(pair) ? 1 : 0;
    ByRun restBefore = before.with(run -> before.in(run) - own * pair.before().in(run));
    ByRun restAfter = after.with(run -> after.in(run) - own * pair.after().in(run));
    if (!isSampled(restBefore, pair.grainBefore()) || !isSampled(restAfter, pair.grainAfter())) {
      return Optional.empty();
    }
    double rest = (restBefore.mean() + restAfter.mean()) / 2;
    // The other lines have a sampling error too.
    double coarser = 1 + pair.level() / rest;
    return Optional.of(
        new CostPair(
            before.with(run -> pair.before().in(run) * rest / restBefore.in(run)),
            after.with(run -> pair.after().in(run) * rest / restAfter.in(run)),
            pair.grainBefore() * coarser * rest / restBefore.mean(),
            pair.grainAfter() * coarser * rest / restAfter.mean()));
  }

  private static boolean isSampled(ByRun side, double grain) {
    return IntStream.range(0, side.runs()).allMatch(run -> side.in(run) > grain / 2);
  }
}
