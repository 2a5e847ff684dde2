package dev.hotline.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs kernels of known cost under Hotline and its peers, and prints how wrong each one is. */
final class AccuracyBenchmark {
  private final Path root;
  private final boolean boxing;
  private final PrintStream out;
  private final PrintStream progress;
  private final List<Profiler> profilers;

  AccuracyBenchmark(Path root, boolean boxing, PrintStream out, PrintStream progress) {
    this.root = root.toAbsolutePath();
    this.boxing = boxing;
    this.out = out;
    this.progress = progress;
    profilers = List.of(new Hotline(root), new AsyncProfiler(), new FlightRecorder());
  }

  void run(AccuracyOptions options) throws IOException, InterruptedException {
    for (Jdk jdk : options.jdks) {
      AccuracyReport report = new AccuracyReport(jdk.version(), options.millis);
      for (Suite suite : options.suites) {
        report.add(suite.mainClass, measure(jdk, suite, options.millis));
      }
      out.println(report.render());
    }
  }

  private Map<String, SuiteScore> measure(Jdk jdk, Suite suite, int millis)
      throws IOException, InterruptedException {
    Scorer scorer = Scorer.of(suite.source(root));
    Map<String, SuiteScore> scores = new LinkedHashMap<>();
    for (Profiler profiler : profilers) {
      progress.printf(
          "benchmark: %s on JDK %s under %s%n",
          suite.mainClass, jdk.version(), profiler.getClass().getSimpleName());
      try (Scratch scratch = new Scratch()) {
        List<String> program =
            boxing
                ? Boxing.program(suite, root, millis, scratch.file("boxing"))
                : suite.program(root, millis);
        for (Map.Entry<String, Path> view : profiler.profile(jdk, program, scratch).entrySet()) {
          scores.put(view.getKey(), scorer.score(Files.readAllLines(view.getValue())));
        }
      }
    }
    return scores;
  }
}
