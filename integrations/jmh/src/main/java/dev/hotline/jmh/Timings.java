package dev.hotline.jmh;

import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** JMH's scores as times, whatever the mode. */
final class Timings {
  private Timings() {}

  /** The time of one operation on its thread. A throughput is the sum of all threads'. */
  static double nanosPerOperation(BenchmarkParams benchmark, double score) {
    return nanosOf(
        benchmark, benchmark.getMode() == Mode.Throughput ? score / benchmark.getThreads() : score);
  }

  /**
   * For how long the clock of one thread ran. JMH keeps only each thread's score and the sum of
   * their operations, but all threads run for the same time, even where a group's differ in speed.
   */
  static long timedNanos(BenchmarkParams benchmark, IterationResult iteration) {
    double perNano = 0;
    for (Result<?> thread : iteration.getRawPrimaryResults()) {
      double nanos = nanosOf(benchmark, thread.getScore());
      perNano += nanos > 0 ? 1 / nanos : 0;
    }
    return perNano > 0
        ? Math.round((double) iteration.getMetadata().getMeasuredOps() / perNano)
        : 0;
  }

  private static double nanosOf(BenchmarkParams benchmark, double score) {
    double unit = (double) benchmark.getTimeUnit().toNanos(1);
    return benchmark.getMode() == Mode.Throughput ? unit / score : unit * score;
  }
}
