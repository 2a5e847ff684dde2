package dev.hotline.bench;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.ParseException;

/** The command line of the benchmarks that score lines. */
final class AccuracyOptions {
  static final String USAGE = "accuracy [--jdk HOME]... [--millis N] [--suite NAME]...";
  private static final int DEFAULT_MILLIS = 1500;

  final List<Jdk> jdks;
  final List<Suite> suites;

  /** How long each kernel runs under each profiler. */
  final int millis;

  private AccuracyOptions(List<Jdk> jdks, List<Suite> suites, int millis) {
    this.jdks = List.copyOf(jdks);
    this.suites = List.copyOf(suites);
    this.millis = millis;
  }

  static AccuracyOptions parse(List<String> arguments, List<Suite> usualSuites)
      throws ParseException {
    Arguments given = new Arguments(arguments, List.of("jdk", "millis", "suite"));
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
