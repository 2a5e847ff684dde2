package dev.hotline.annotator.diff;

import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.diff.Basis.Kind;
import dev.hotline.annotator.diff.Basis.Limit;
import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.match.Program;
import dev.hotline.annotator.diff.stats.Workload;
import dev.hotline.format.Event;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the work that two sides did where nothing counted it. In a fixed time, faster code does
 * more, and every line that did not change grows.
 */
final class FixedTime {
  private static final Pattern SOCKETS =
      Pattern.compile(
          "(?:sun\\.nio\\.ch|java\\.net)\\.\\w*(?:Socket|Selector).*|io\\.netty\\.channel\\..*");
  private static final Set<String> CLOCKS =
      Set.of("nanoTime", "currentTimeMillis", "now", "sleep", "schedule", "awaitTermination");

  // Runs of a fixed time differ by a JVM's start and end, and by their last operation.
  private static final double SAME_TIME = 0.03;
  private static final double START_AND_END_NANOS = 50e6;
  private static final double LEAST_NANOS = 500e6;
  private static final double SIMILAR_LOAD = 0.25;

  // Differences between ratios, as logarithms.
  private static final double SAME_PACE = 0.1;
  private static final double OTHER_READING = 0.3;
  private static final double OTHER_TOTAL = 0.15;

  // What another pace adds to the changes that need explaining, as in Witnesses.
  private static final double IN_CLOSED_LOOP = 0.25;
  private static final double AT_MORE_COST = 2;

  private final RunCosts before;
  private final RunCosts after;
  private final Limit limit;
  private final Workload expected;

  /** Takes the later version of the program. */
  FixedTime(RunCosts before, RunCosts after, Program later) {
    this.before = before;
    this.after = after;
    this.limit = limitOf(later);
    Workload times = new Workload(before.input.selectedNanos(), after.input.selectedNanos());
    boolean byTime = (limit == Limit.JMH || limit == Limit.WINDOW) && !tookTheSameTime();
    this.expected =
        byTime ? times.at(times.ratio()) : Workload.of(before.total.runs(), after.total.runs(), 1);
  }

  private Limit limitOf(Program later) {
    if (JmhForks.isTimed(before.input.benchmark()) || JmhForks.isTimed(after.input.benchmark())) {
      return Limit.JMH;
    } else if (before.input.isWindow() || after.input.isWindow()) {
      return Limit.WINDOW;
    } else if (usesSockets(before) && usesSockets(after) && hadSimilarLoad()) {
      return Limit.LOAD;
    } else if (!tookTheSameTime() || durations().getMin() < LEAST_NANOS) {
      return Limit.NONE;
    }
    return after.input.own().classes().stream().anyMatch(it -> later.mayCall(it, CLOCKS))
        ? Limit.CLOCK
        : Limit.DURATION;
  }

  private static boolean usesSockets(RunCosts side) {
    return side.sites.keySet().stream()
        .anyMatch(site -> SOCKETS.matcher(site.method().className()).matches());
  }

  /** A server that is stopped by hand idles for any time, which costs nothing. */
  private boolean hadSimilarLoad() {
    return durations().getMax() <= (1 + SIMILAR_LOAD) * durations().getMin()
        || Math.abs(Math.log(after.program.mean() / before.program.mean())) <= SIMILAR_LOAD;
  }

  private boolean tookTheSameTime() {
    return durations().getMax() <= (1 + SAME_TIME) * durations().getMin() + START_AND_END_NANOS;
  }

  private DoubleSummaryStatistics durations() {
    return Stream.of(before, after)
        .flatMap(side -> side.input.selectedNanos().stream())
        .mapToDouble(it -> it)
        .summaryStatistics();
  }

  Basis basis(Edits edits, NoiseModel noise) {
    if (limit == Limit.NONE || before.program.total() == 0 || after.program.total() == 0) {
      return atTheSamePace();
    }
    Witnesses witnesses = new Witnesses(before, after, edits, noise, expected.ratio());
    double[] scores = witnesses.unexplained();
    Arrays.setAll(scores, step -> scores[step] + priceOf(Witnesses.offset(step), witnesses));
    int best =
        IntStream.range(0, scores.length)
            .boxed()
            .min(comparingDouble(step -> scores[step]))
            .orElseThrow();
    List<Double> asGood =
        IntStream.range(0, scores.length)
            .filter(step -> scores[step] < scores[best] + Witnesses.DOUBT)
            .mapToObj(Witnesses::offset)
            .toList();
    boolean paceFits = asGood.stream().anyMatch(it -> Math.abs(it) < SAME_PACE);
    if (asGood.stream().anyMatch(it -> Math.abs(it - Witnesses.offset(best)) > OTHER_READING)) {
      return undecided(paceFits);
    } else if (limit != Limit.JMH && Math.abs(Witnesses.offset(best)) < SAME_PACE) {
      return atTheSamePace();
    }
    return witnesses
        .near(best)
        .map(it -> new Basis(Kind.ESTIMATE, limit, expected.at(it.ratio()), it.error()))
        .orElseGet(() -> undecided(paceFits));
  }

  /** What speaks against another pace of work, apart from the witnesses. */
  private double priceOf(double offset, Witnesses witnesses) {
    if (limit == Limit.JMH || Math.abs(offset) < SAME_PACE) {
      return 0;
    }
    // A closed loop does more because something got cheaper, so the total hardly follows the work.
    boolean closed = Math.signum(offset) * growth() < Math.abs(offset) / 2;
    boolean fromOutside = limit == Limit.WINDOW || limit == Limit.LOAD;
    return closed
        ? IN_CLOSED_LOOP
        : fromOutside && !witnesses.hasTrunk() ? AT_MORE_COST : Double.POSITIVE_INFINITY;
  }

  /** The logarithm of how much busier the later side was. Allocation does not fill the time. */
  private double growth() {
    return before.input.profile().event() == Event.ALLOC && limit != Limit.DURATION
        ? 0
        : Math.log(after.program.mean() / before.program.mean() / expected.ratio());
  }

  private Basis undecided(boolean paceFits) {
    boolean isMoot =
        switch (limit) {
          case JMH -> false;
          // A total that changed at the same pace changed at any other too.
          case WINDOW, LOAD -> paceFits && Math.abs(growth()) > OTHER_TOTAL;
          case CLOCK -> paceFits;
          case DURATION, NONE -> true;
        };
    return isMoot ? atTheSamePace() : new Basis(Kind.UNKNOWN, limit, expected, 0);
  }

  private Basis atTheSamePace() {
    return new Basis(expected.ratio() == 1 ? Kind.RUN : Kind.ESTIMATE, limit, expected, 0);
  }
}
