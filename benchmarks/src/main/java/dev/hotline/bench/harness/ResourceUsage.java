package dev.hotline.bench.harness;

/**
 * What one process took, from its start to its end and over all its threads, and what it said.
 *
 * @param cpuSeconds in user mode and in the kernel
 * @param peakMegabytes of resident memory
 */
public record ResourceUsage(
    double wallSeconds, double cpuSeconds, double peakMegabytes, String out, String err) {

  /** What is left after a part of the work, such as start-up, that was measured on its own. */
  public ResourceUsage without(ResourceUsage part) {
    return new ResourceUsage(
        wallSeconds - part.wallSeconds, cpuSeconds - part.cpuSeconds, peakMegabytes, out, err);
  }
}
