package dev.hotline.bench.accuracy;

import dev.hotline.bench.harness.AsyncProfiler;
import dev.hotline.bench.harness.Benchmark;
import dev.hotline.bench.harness.FlightRecorder;
import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.bench.harness.Profiler;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.ParseException;

/** Runs kernels of known cost under Hotline and its peers, and prints how wrong each one is. */
public final class AccuracyBenchmark implements Benchmark {
  private final boolean boxing;
  private final List<Profiler> profilers;

  private final Harness harness;
  private final AccuracyOptions options;

  private AccuracyBenchmark(Harness harness, List<String> arguments, boolean boxing)
      throws ParseException {
    this.harness = harness;
    this.boxing = boxing;
    this.options = AccuracyOptions.parse(arguments, List.of(Suite.values()));
    this.profilers = List.of(harness.hotline(), new AsyncProfiler(), new FlightRecorder());
  }

  public static Benchmark plain(Harness harness, List<String> arguments) throws ParseException {
    return new AccuracyBenchmark(harness, arguments, false);
  }

  /** Runs the kernels as {@link Boxing} changes them. */
  public static Benchmark boxing(Harness harness, List<String> arguments) throws ParseException {
    return new AccuracyBenchmark(harness, arguments, true);
  }

  @Override
  public void run() throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks()) {
      AccuracyReport report = new AccuracyReport(jdk.version(), options.millis());
      for (Suite suite : options.suites()) {
        report.add(suite.mainClass, measure(jdk, suite, options.millis()));
      }
      harness.out().println(report.render());
    }
  }

  private Map<String, SuiteScore> measure(Jdk jdk, Suite suite, int millis)
      throws IOException, InterruptedException {
    Scorer scorer = Scorer.of(suite.source(harness));
    Map<String, SuiteScore> scores = new LinkedHashMap<>();
    for (Profiler profiler : profilers) {
      harness.progress(
          "%s on JDK %s under %s"
              .formatted(suite.mainClass, jdk.version(), profiler.getClass().getSimpleName()));
      try (WorkDirectory work = new WorkDirectory()) {
        List<String> program =
            boxing
                ? Boxing.program(suite, harness, millis, work.file("boxing"))
                : suite.program(harness, millis);
        for (Map.Entry<String, Path> view : profiler.profile(jdk, program, work).entrySet()) {
          scores.put(view.getKey(), scorer.score(Files.readAllLines(view.getValue())));
        }
      }
    }
    return scores;
  }
}
