package dev.hotline.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The command line of the benchmarks that score lines. */
final class AccuracyOptions {
  static final String USAGE = "accuracy [--jdk HOME]... [--millis N] [--suite NAME]...";
  private static final String DEFAULT_MILLIS = "1500";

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
    Options known = new Options();
    for (String name : List.of("jdk", "millis", "suite")) {
      known.addOption(null, name, true, null);
    }
    CommandLine line = new DefaultParser().parse(known, arguments.toArray(new String[0]));
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("unexpected argument " + line.getArgList().get(0));
    }
    return new AccuracyOptions(
        jdks(line),
        line.hasOption("suite") ? suites(line) : usualSuites,
        millis(line.getOptionValue("millis", DEFAULT_MILLIS)));
  }

  private static List<Jdk> jdks(CommandLine line) throws ParseException {
    if (!line.hasOption("jdk")) {
      return List.of(Jdk.current());
    }
    List<Jdk> jdks = new ArrayList<>();
    for (String home : line.getOptionValues("jdk")) {
      Jdk jdk = new Jdk(Path.of(home));
      if (!Files.isExecutable(jdk.java())) {
        throw new ParseException(home + " has no bin/java; give --jdk the home of a JDK");
      }
      jdks.add(jdk);
    }
    return jdks;
  }

  private static List<Suite> suites(CommandLine line) throws ParseException {
    List<Suite> suites = new ArrayList<>();
    for (String name : line.getOptionValues("suite")) {
      suites.add(
          Suite.named(name)
              .orElseThrow(
                  () ->
                      new ParseException(
                          "there is no suite named " + name + "; choose from " + Suite.names())));
    }
    return suites;
  }

  private static int millis(String text) throws ParseException {
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new ParseException("--millis takes a positive whole number, not " + text);
    }
    return Integer.parseInt(text);
  }
}
