package dev.hotline.bench.accuracy;

import java.util.List;

/** The scores of a program's kernels under one profiler, in the order of the source. */
public record SuiteScore(List<KernelScore> kernels) {

  public KernelScore kernel(String name) {
    return kernels.stream()
        .filter(kernel -> kernel.name().equals(name))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("there is no kernel named " + name));
  }

  /**
   * The mean percentage misplaced.
   *
   * @throws IllegalStateException if any kernel has too few samples
   */
  public double mean() {
    return kernels.stream().mapToDouble(KernelScore::misplaced).average().orElseThrow();
  }

  /**
   * The largest percentage misplaced.
   *
   * @throws IllegalStateException if any kernel has too few samples
   */
  public double worst() {
    return kernels.stream().mapToDouble(KernelScore::misplaced).max().orElseThrow();
  }

  /**
   * The most points by which any kernel is worse here than in {@code baseline}, or 0 if none is.
   *
   * @throws IllegalStateException if any kernel has too few samples
   */
  public double largestLossTo(SuiteScore baseline) {
    return kernels.stream()
        .mapToDouble(kernel -> kernel.misplaced() - baseline.kernel(kernel.name()).misplaced())
        .reduce(0, Math::max);
  }

  /** The score of only those kernels that have enough samples, which may be none. */
  SuiteScore scorable() {
    return new SuiteScore(kernels.stream().filter(KernelScore::hasEnoughSamples).toList());
  }
}
