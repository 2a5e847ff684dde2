package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.tally.OwnTally.OwnLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A benchmark's score, shared out among the lines that its own threads ran. Figures are nanoseconds
 * an operation, or bytes for allocation.
 *
 * @param lines the own lines, hottest first; with the next two they add up to the score
 * @param harness what no own line asked for, which is mostly JMH's loop and blackholes
 * @param unsampled the time in which the threads had no processor, or for locks were not waiting
 * @param perWeight what a weight of 1 is worth
 */
public record ScoreTally(
    double score, List<Share> lines, double harness, double unsampled, double perWeight) {
  // Less is no more than the error of the two clocks.
  private static final double LEAST_UNSAMPLED = 0.005;

  /** A line, or else a row with a name. */
  public record Share(Optional<OwnLine> line, String name, double cost) {}

  /**
   * Takes the tally of the benchmark's own threads.
   *
   * @param scoreNanos the time of one operation on its thread
   * @param timedNanos that for which the clocks of all those threads ran
   */
  public static ScoreTally of(OwnTally own, double scoreNanos, double timedNanos, long operations) {
    Overview overview = own.charged().overview();
    double weight = (double) overview.weight();
    double asked = own.lines().stream().mapToDouble(it -> (double) selfOf(it)).sum();
    if (overview.event().isInBytes()) {
      double each = 1.0 / (double) operations;
      return new ScoreTally(weight * each, sharesOf(own, each), (weight - asked) * each, 0, each);
    }
    // The weight that a sampler which missed nothing would have found in threads that never wait.
    double nanos = overview.unit() == Unit.NANOSECONDS ? 1 : (double) overview.period();
    double taken =
        (double) overview.samples() / (double) Math.max(1, overview.samples() + overview.lost());
    double full = nanos > 0 && taken > 0 ? timedNanos * taken / nanos : weight;
    if (weight > (1 - LEAST_UNSAMPLED) * full) {
      // Reading the clock around each call is sampled and only half timed, so the harness gives
      // way.
      full = Math.max(asked, Math.min(full, weight));
    }
    double each = full > 0 ? scoreNanos / full : 0;
    double sampled = Math.min(weight, full);
    return new ScoreTally(
        scoreNanos, sharesOf(own, each), (sampled - asked) * each, (full - sampled) * each, each);
  }

  private static long selfOf(OwnLine line) {
    return line.cost().cost().self();
  }

  private static List<Share> sharesOf(OwnTally own, double perWeight) {
    return own.lines().stream()
        .filter(line -> selfOf(line) > 0)
        .map(line -> new Share(Optional.of(line), "", (double) selfOf(line) * perWeight))
        .toList();
  }

  /** What the other threads did meanwhile, largest first, from the tallies of all and of ours. */
  public List<Share> beside(Tally all, OwnTally allOwn, Tally ours) {
    Map<SourceLine, Double> counted = new HashMap<>();
    lines.forEach(
        it -> it.line().ifPresent(line -> counted.put(line.cost().sourceLine(), it.cost())));
    List<Share> rows = new ArrayList<>();
    for (OwnLine line : allOwn.lines()) {
      double cost =
          (double) selfOf(line) * perWeight - counted.getOrDefault(line.cost().sourceLine(), 0.0);
      rows.add(new Share(Optional.of(line), "", cost));
    }
    for (OtherCost row : all.other()) {
      long onOurs =
          ours.other().stream()
              .filter(it -> it.name().equals(row.name()))
              .mapToLong(OtherCost::self)
              .sum();
      rows.add(new Share(Optional.empty(), row.name(), (double) (row.self() - onOurs) * perWeight));
    }
    double rest =
        (double) (all.overview().weight() - ours.overview().weight()) * perWeight
            - rows.stream().mapToDouble(Share::cost).sum();
    rows.add(new Share(Optional.empty(), "libraries, asked for by no line of yours", rest));
    rows.sort(comparingDouble(Share::cost).reversed());
    return rows;
  }
}
