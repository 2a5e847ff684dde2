package dev.hotline.bench;

/** What one process took, from its start to its end and over all its threads, and what it said. */
final class Cost {
  final double wallSeconds;

  /** In user mode and in the kernel. */
  final double cpuSeconds;

  /** Of resident memory. */
  final double peakMegabytes;

  final String out;
  final String err;

  Cost(double wallSeconds, double cpuSeconds, double peakMegabytes, String out, String err) {
    this.wallSeconds = wallSeconds;
    this.cpuSeconds = cpuSeconds;
    this.peakMegabytes = peakMegabytes;
    this.out = out;
    this.err = err;
  }

  /** What is left after a part of the work, such as start-up, that was measured on its own. */
  Cost without(Cost part) {
    return new Cost(
        wallSeconds - part.wallSeconds, cpuSeconds - part.cpuSeconds, peakMegabytes, out, err);
  }
}
