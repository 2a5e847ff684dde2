package dev.hotline.agent.sampler;

import dev.hotline.agent.host.FileDescriptors;
import dev.hotline.agent.host.Machine;
import dev.hotline.util.Durations;
import java.io.IOException;

/**
 * Keeps perf events, which take a file descriptor for each thread, from taking those that the
 * program needs. At the limit its own {@code open} would fail, and async-profiler stop for good.
 */
final class DescriptorGuard {
  // The kernel's default. Under it, a burst of new threads could use them up between two looks.
  private static final long LOW_LIMIT = 4096;
  private static final String REMEDY = "raise 'ulimit -n', or use the engine ctimer";

  static final String STOPPED =
      "sampling stopped early, when the threads used up the file descriptors; " + REMEDY;

  private final Machine machine;
  private final FileDescriptors descriptors;
  private final long startNanos = System.nanoTime();

  DescriptorGuard(Machine machine) {
    this.machine = machine;
    this.descriptors = machine.descriptors();
  }

  /** Fails with the reason, if perf events are a risk from the start. */
  void checkHarmless() throws IOException {
    long limit = descriptors.limit();
    if (limit <= LOW_LIMIT || descriptors.runShort() || descriptors.areTooFewForThreads()) {
      throw new IOException(
          "it takes a file descriptor for each thread, and 'ulimit -n' allows only "
              + limit
              + "; raise that, or force this engine");
    }
  }

  boolean isTimeToLeave() {
    return descriptors.runShort();
  }

  /** Whether async-profiler has closed its events, which it does without a word. */
  boolean hasStopped() {
    return machine.lacksOpenPerfEvent();
  }

  /**
   * The warning for a recording that goes on with ctimer from now.
   *
   * @param weighed whether each tick counts for all the time that it stands for
   */
  String leaving(boolean weighed) {
    return "file descriptors ran short"
        + (!weighed && hasStopped() ? " and stopped the sampling for up to 4s" : "")
        + ", so ctimer took over after "
        + Durations.format(System.nanoTime() - startNanos)
        + ", with at most a sample for each kernel tick"
        + (weighed ? "; " : ", and the time since may count for too little; ")
        + REMEDY;
  }
}
