package dev.hotline.annotator.diff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulates comparisons, of which the truth is known. */
class SignificanceTest {
  private static final int TRIALS = 200;

  // A test at exactly its level goes past this many false alarms once in a hundred seeds.
  private static final int MOST_FALSE =
      BinomialDistribution.of(TRIALS, Verdict.LEVEL).inverseCumulativeProbability(0.99);

  private final Random random = new Random(7);

  /**
   * A program whose lines fall off in cost from 200 samples, which is about a quarter.
   *
   * @param speed how much the machine varies from run to run, like {@code own} for each line
   * @param drift how much it varies from side to side
   */
  private record Machine(int lines, int runs, double speed, double own, double drift) {}

  private List<Verdict> compare(Machine machine, double grainAfter, IntToDoubleFunction change) {
    List<ByRun> before = side(machine, 1, line -> 1);
    double drift = Math.exp(machine.drift() * random.nextGaussian());
    List<ByRun> after = side(machine, grainAfter, line -> drift * change.applyAsDouble(line));
    return Significance.of(
        IntStream.range(0, machine.lines())
            .mapToObj(line -> new CostPair(before.get(line), after.get(line), 1, grainAfter))
            .filter(pair -> pair.level() > 0)
            .toList(),
        Drift.MACHINE);
  }

  private List<ByRun> side(Machine machine, double grain, IntToDoubleFunction factor) {
    double[] speeds = random.doubles(machine.runs()).map(r -> noise(machine.speed())).toArray();
    List<ByRun> lines = new ArrayList<>();
    for (int line = 0; line < machine.lines(); line++) {
      lines.add(new ByRun(machine.runs()));
      for (int run = 0; run < machine.runs(); run++) {
        double cost = 200.0 / (line + 1) * factor.applyAsDouble(line) * speeds[run];
        int samples =
            PoissonDistribution.of(cost * noise(machine.own()) / grain)
                .createSampler(random::nextLong)
                .sample();
        lines.get(line).add(run, samples * grain, samples);
      }
    }
    return lines;
  }

  private double noise(double deviation) {
    return Math.exp(deviation * random.nextGaussian());
  }

  private long count(Machine machine, IntToDoubleFunction change, Predicate<List<Verdict>> what) {
    return IntStream.range(0, TRIALS).filter(i -> what.test(compare(machine, 1, change))).count();
  }

  private static boolean anyFlagged(List<Verdict> verdicts) {
    return verdicts.stream().anyMatch(Verdict::significant);
  }

  @ParameterizedTest
  @CsvSource({
    "30, 3, 0,    0,    0",
    "30, 3, 0.15, 0.03, 0",
    "30, 3, 0.02, 0.15, 0",
    "30, 3, 0.02, 0.02, 0.05",
    "30, 2, 0.1,  0.1,  0",
    "20, 9, 0.02, 0.02, 0.05",
    "30, 1, 0,    0,    0.05",
    " 1, 3, 0.1,  0,    0",
    " 2, 3, 0.05, 0.05, 0.05"
  })
  void unchangedWorkIsFlaggedNoMoreOftenThanTheLevel(
      int lines, int runs, double speed, double own, double drift) {
    Machine machine = new Machine(lines, runs, speed, own, drift);

    assertThat(count(machine, line -> 1, SignificanceTest::anyFlagged))
        .isLessThanOrEqualTo(MOST_FALSE);
  }

  @ParameterizedTest
  @CsvSource({"0.02, 0.02", "0.15, 0.03"})
  void aDoubledLineIsFoundEvenWhereTheMachinesSpeedVaries(double speed, double own) {
    Machine machine = new Machine(30, 3, speed, own, 0.05);

    assertThat(count(machine, line -> line == 0 ? 2 : 1, all -> all.get(0).significant()))
        .isGreaterThanOrEqualTo(TRIALS * 9 / 10);
  }

  @Test
  void linesAreNotBlamedForTheShareThatAnotherTakes() {
    Machine machine = new Machine(20, 3, 0.05, 0.02, 0.05);

    assertThat(count(machine, line -> line < 3 ? 4 : 1, all -> anyFlagged(all.subList(3, 20))))
        .isLessThanOrEqualTo(MOST_FALSE);
  }

  @Test
  void aSlowdownOfEverythingIsNotTakenForDrift() {
    Machine machine = new Machine(20, 3, 0.03, 0.02, 0);

    assertThat(count(machine, line -> 1.6, all -> all.get(0).significant()))
        .isGreaterThanOrEqualTo(TRIALS * 9 / 10);
  }

  @Test
  void aFewCoarseSamplesAreNoChange() {
    Machine machine = new Machine(30, 3, 0.02, 0.02, 0);

    assertThat(IntStream.range(0, TRIALS).filter(i -> anyFlagged(compare(machine, 20, line -> 1))))
        .hasSizeLessThanOrEqualTo(MOST_FALSE);
  }
}
