package dev.hotline.jmh;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.TextResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * JMH makes one of these to check the options, one in its own process for the forks of each
 * benchmark, and one in each fork for its iterations.
 */
public class LineProfiler implements ExternalProfiler, InternalProfiler {
  private static final String LABEL = "hotline";
  private static final Set<String> CHECKED = ConcurrentHashMap.newKeySet();

  private final ProfilerOptions options;
  private final @Nullable IterationLog log;
  private @Nullable ForkSeries series;

  protected LineProfiler(String text) throws ProfilerException {
    this.options = new ProfilerOptions(text);
    String file = System.getProperty(IterationLog.PROPERTY);
    this.log = file == null ? null : new IterationLog(Path.of(file));
    // Later JMH would swallow a failure, and run the benchmark with no profiler.
    if (file == null && !CHECKED.contains(text)) {
      try {
        ResultDirectory.at(options.directory()).check();
        Toolkit.get().rehearse(options);
      } catch (IOException e) {
        throw new ProfilerException("hotline: " + e.getMessage());
      }
      CHECKED.add(text);
    }
  }

  @Override
  public String getDescription() {
    return "Hotline: the source lines that take the time, and why";
  }

  @Override
  public Collection<String> addJVMInvokeOptions(BenchmarkParams benchmark) {
    return List.of();
  }

  /** These follow the benchmark's own flags, so no annotation or option of JMH's drops them. */
  @Override
  public Collection<String> addJVMOptions(BenchmarkParams benchmark) {
    try {
      if (series == null) {
        series = new ForkSeries(options, benchmark, LineProfiler::say);
      }
      return series.nextFork();
    } catch (IOException e) {
      throw new UncheckedIOException("hotline: cannot prepare to record: " + e, e);
    }
  }

  @Override
  public void beforeTrial(BenchmarkParams benchmark) {}

  /** A failure costs the lines, and never the scores. */
  @Override
  public Collection<? extends Result<?>> afterTrial(
      BenchmarkResult result, long pid, File out, File err) {
    Optional<String> text;
    try {
      text = series == null ? Optional.empty() : series.forkEnded(result);
    } catch (IOException e) {
      text = Optional.of("  No lines: " + e.getMessage() + "\n");
    }
    return text.isPresent() ? List.of(new TextResult(text.get(), LABEL)) : List.of();
  }

  private static void say(String message) {
    System.err.println("hotline: " + message);
  }

  @Override
  public boolean allowPrintOut() {
    return true;
  }

  @Override
  public boolean allowPrintErr() {
    return true;
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    if (log == null) {
      // Going on would leave an earlier run's profiles to be taken for this one's.
      throw new IllegalStateException("hotline: only a forked JVM can be recorded; add -f 1");
    } else if (iteration.getType() == IterationType.MEASUREMENT) {
      log.begin();
    }
  }

  @Override
  public Collection<? extends Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (log != null && iteration.getType() == IterationType.MEASUREMENT) {
      log.end(iteration.getCount());
    }
    return List.of();
  }
}
