package dev.hotline.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;

/** The forks of one benchmark with one set of parameters, as JMH's own process sees them. */
final class ForkSeries {
  private static final int WARNS_ON_NATIVE_ACCESS = 24;

  private final ProfilerOptions options;
  private final BenchmarkParams benchmark;
  private final Toolkit toolkit = Toolkit.get();
  private final Path profile;
  private final Path recording = toolkit.newFile();
  private final Path iterations = toolkit.newFile();
  private final List<BenchmarkResult> kept = new ArrayList<>();
  private int forks;
  private long timedNanos;

  ForkSeries(ProfilerOptions options, BenchmarkParams benchmark, Consumer<String> messages)
      throws IOException {
    this.options = options;
    this.benchmark = benchmark;
    this.profile = ResultDirectory.at(options.directory()).claim(name(), messages);
  }

  private String name() {
    StringJoiner name = new StringJoiner(":");
    name.add(benchmark.getBenchmark()).add(benchmark.getMode().shortLabel());
    benchmark.getParamsKeys().forEach(key -> name.add(key + "=" + benchmark.getParam(key)));
    return name.toString();
  }

  /** Prepares for the next fork, and gives its flags. */
  List<String> nextFork() throws IOException {
    forks++;
    toolkit.makeEmptyProfile(recording);
    Files.writeString(iterations, "");
    List<String> flags = new ArrayList<>();
    flags.add("-XX:+UnlockDiagnosticVMOptions");
    flags.add("-XX:+DebugNonSafepoints");
    flags.add(toolkit.agentFlag(options, recording));
    flags.add("-D" + IterationLog.PROPERTY + "=" + iterations);
    String feature = benchmark.getJdkVersion().replaceFirst("(?s)\\D.*", "");
    if (!feature.isEmpty() && Integer.parseInt(feature) >= WARNS_ON_NATIVE_ACCESS) {
      flags.add("--enable-native-access=ALL-UNNAMED");
    }
    return flags;
  }

  /** Keeps the fork that has just ended. After the last, returns what JMH is to print. */
  Optional<String> forkEnded(BenchmarkResult result) throws IOException {
    if (forks > benchmark.getWarmupForks()) {
      keep(result);
    }
    Files.delete(recording);
    return forks == benchmark.getWarmupForks() + benchmark.getForks()
        ? Optional.of(show())
        : Optional.empty();
  }

  private void keep(BenchmarkResult result) throws IOException {
    List<String> times = Files.readAllLines(iterations);
    if (times.size() != result.getIterationResults().size()) {
      throw new IOException(
          "the fork did not run the profiler; put its jar on the benchmark's class path");
    }
    List<String> lines = new ArrayList<>();
    long timed = 0;
    for (IterationResult iteration : result.getIterationResults()) {
      long nanos = Timings.timedNanos(benchmark, iteration);
      timed += nanos * benchmark.getThreads();
      lines.add(
          times.get(lines.size()) + " " + iteration.getMetadata().getMeasuredOps() + " " + nanos);
    }
    Properties request = new Properties();
    request.setProperty(Request.RECORDING, recording.toString());
    request.setProperty(Request.PROFILE, profile.toString());
    request.setProperty(Request.BENCHMARK, name());
    request.setProperty(Request.ITERATIONS, String.join("\n", lines));
    toolkit.ask(request);
    kept.add(result);
    timedNanos += timed;
  }

  private String show() throws IOException {
    double score = new RunResult(benchmark, kept).getPrimaryResult().getScore();
    Properties request = new Properties();
    request.setProperty(Request.PROFILE, profile.toString());
    request.setProperty(Request.SCORE, "" + Timings.nanosPerOperation(benchmark, score));
    request.setProperty(Request.TIMED_NANOS, "" + timedNanos);
    request.setProperty("lines", options.value("lines", "10"));
    // Only JMH's own executors name their threads.
    boolean named =
        benchmark.getJvmArgs().stream()
            .noneMatch(it -> it.matches("-Djmh\\.executor=(FJP|FJP_COMMON|CUSTOM)"));
    request.setProperty("threads", named ? "*-jmh-worker-*" : "");
    for (String name : List.of("asm", "own", "search-dirs")) {
      if (options.has(name)) {
        request.setProperty(name, options.value(name, ""));
      }
    }
    int threads = benchmark.getThreads();
    return (threads > 1 ? "  The time of an operation on each of " + threads + " threads\n" : "")
        + toolkit.ask(request)
        + "\n  For more: hotline report "
        + profile
        + "\n";
  }
}
