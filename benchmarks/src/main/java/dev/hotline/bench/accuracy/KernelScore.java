package dev.hotline.bench.accuracy;

import java.util.Map;

/**
 * How far one kernel's profile is from its known costs. It keeps nothing about single lines, so no
 * report can give away a held-out kernel.
 */
public final class KernelScore {
  /** With fewer samples, chance alone misplaces about as much as a poor profiler does. */
  public static final int FEWEST_SAMPLES = 200;

  private final String name;
  private final long samples;
  private final double misplaced;

  KernelScore(String name, Map<Integer, Long> costByLine, Map<Integer, Long> samplesByLine) {
    this.name = name;
    samples = sum(samplesByLine);
    double cost = sum(costByLine);
    double placed = 0;
    for (Map.Entry<Integer, Long> line : costByLine.entrySet()) {
      double measured =
          (double) samplesByLine.getOrDefault(line.getKey(), 0L) / Math.max(samples, 1);
      placed += Math.min(line.getValue() / cost, measured);
    }
    misplaced = Math.max(0, 100 * (1 - placed));
  }

  private static long sum(Map<Integer, Long> byLine) {
    return byLine.values().stream().mapToLong(Long::longValue).sum();
  }

  public String name() {
    return name;
  }

  public long samples() {
    return samples;
  }

  public boolean hasEnoughSamples() {
    return samples >= FEWEST_SAMPLES;
  }

  /**
   * The percentage of samples on the wrong line: the total variation distance between the measured
   * and the known shares. With 1,500 samples, chance alone gives 1 to 2.
   *
   * @throws IllegalStateException if there are too few samples to say
   */
  public double misplaced() {
    if (!hasEnoughSamples()) {
      throw new IllegalStateException(name + ": only " + samples + " samples, too few to score");
    }
    return misplaced;
  }
}
