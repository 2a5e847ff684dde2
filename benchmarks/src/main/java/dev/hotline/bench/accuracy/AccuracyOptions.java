package dev.hotline.bench.accuracy;

import dev.hotline.bench.harness.BenchmarkFlags;
import dev.hotline.bench.harness.Jdk;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** The command line of the benchmarks that score kernels, each of which runs so long. */
public record AccuracyOptions(List<Jdk> jdks, List<Suite> suites, int millis) {
  public static final String USAGE = "[--millis N] [--suite NAME]...";
  private static final int DEFAULT_MILLIS = 1500;

  public static AccuracyOptions parse(List<String> arguments, List<Suite> usualSuites)
      throws ParseException {
    BenchmarkFlags given = new BenchmarkFlags(arguments, "jdk", "millis", "suite");
    List<Suite> suites = new ArrayList<>();
    for (String name : given.all("suite")) {
      suites.add(
          Suite.named(name)
              .orElseThrow(
                  () ->
                      new ParseException(
                          "there is no suite named " + name + "; choose from " + Suite.names())));
    }
    return new AccuracyOptions(
        given.jdks(),
        suites.isEmpty() ? usualSuites : suites,
        given.whole("millis").orElse(DEFAULT_MILLIS));
  }
}
