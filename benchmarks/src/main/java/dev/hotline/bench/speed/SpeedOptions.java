package dev.hotline.bench.speed;

import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.ParseException;

/** The command line of the speed benchmark. */
public final class SpeedOptions {
  public static final String USAGE =
      "[--only PART,...] [--pairs N] [--seconds N] [--minutes N]" + " [--samples N] [--keep DIR]";

  private static final List<String> PARTS =
      List.of(
          "overhead",
          "events",
          "peers",
          "startup",
          "heap",
          "memory",
          "report",
          "scaling",
          "annotate");
  private static final int SAMPLES = 1_000_000;
  private static final long SHORTEST_INTERVAL_MICROS = 100;

  final List<Jdk> jdks;
  final List<String> parts;

  /** Where not given, each part has a number of its own. */
  final Optional<Integer> pairs;

  /** The CPU time of one run without a profiler, where overhead is measured. */
  final double seconds;

  /** The CPU time of a long run. */
  final long longMillis;

  /** The interval that makes a long run give the samples that were asked for. */
  final long longIntervalMicros;

  /** That of the profiles to merge: 1 ms, or longer in step with fewer samples. */
  final long shortIntervalMicros;

  final Optional<Path> keep;

  SpeedOptions(List<String> arguments) throws ParseException {
    BenchmarkFlags given =
        new BenchmarkFlags(
            arguments, "jdk", "only", "pairs", "seconds", "minutes", "samples", "keep");
    jdks = given.jdks();
    parts = given.text("only").map(names -> List.of(names.split(",", -1))).orElse(PARTS);
    for (String part : parts) {
      if (!PARTS.contains(part)) {
        throw new ParseException(
            "there is no part named " + part + "; choose from " + String.join(", ", PARTS));
      }
    }
    pairs = given.whole("pairs");
    if (pairs.equals(Optional.of(1))) {
      throw new ParseException("one pair has no confidence interval; give --pairs at least 2");
    }
    seconds = given.number("seconds").orElse(20.0);
    longMillis = Math.round(given.number("minutes").orElse(20.0) * 60_000);
    int samples = given.whole("samples").orElse(SAMPLES);
    longIntervalMicros = longMillis * 1000 / samples;
    shortIntervalMicros = 1000L * Math.max(1, SAMPLES / samples);
    if (longIntervalMicros < SHORTEST_INTERVAL_MICROS) {
      throw new ParseException(
          "a minute gives at most 600,000 samples; raise --minutes or lower --samples");
    }
    keep = given.text("keep").map(Path::of);
  }
}
