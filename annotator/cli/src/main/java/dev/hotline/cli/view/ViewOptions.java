package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;
import static java.util.stream.Collectors.toSet;

import dev.hotline.agent.sampler.EventSpec;
import dev.hotline.api.Analysis;
import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.command.WarningList;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** The options that every view shares: which samples, which lines, and where the sources are. */
public final class ViewOptions {
  private ViewOptions() {}

  /** In any spelling that records it, since the recording commands share the option. */
  static List<Event> eventsOf(Arguments arguments) throws UsageException {
    try {
      return arguments.has("event")
          ? EventSpec.parseAll(String.join(",", arguments.values("event"))).stream()
              .map(EventSpec::event)
              .toList()
          : List.of();
    } catch (IllegalArgumentException e) {
      throw new UsageException(Failures.describe(e));
    }
  }

  public static Option searchDirs() {
    return option("d", "search-dirs", "A,B", "directories, zips or jars that hold the sources");
  }

  public static Option own() {
    return option("", "own", "GLOBS", "the classes that are yours (default: worked out)");
  }

  public static Option allJvms() {
    return option("", "all-jvms", "", "also the build tool's own JVM, such as Maven's");
  }

  static Options addTo(Options options) {
    return options
        .addOption(searchDirs())
        .addOption(option("b", "base-dirs", "A,B", "prefixes to strip from recorded paths"))
        .addOption(option("t", "threshold", "PERCENT", "leave out the files below it"))
        .addOption(option("i", "include-symbols", "A,B", "only these methods"))
        .addOption(option("e", "exclude-symbols", "A,B", "not these methods"))
        .addOption(option("", "include-file", "GLOBS", "only these source files"))
        .addOption(option("", "exclude-file", "GLOBS", "not these source files"))
        .addOption(
            option(
                "", "event", "NAME", "cpu, wall, alloc, lock or live (default: the first it has)"))
        .addOption(option("", "benchmark", "GLOB", "only the JMH benchmarks of this name"))
        .addOption(option("", "thread", "GLOB", "only the threads of this name"))
        .addOption(option("", "from", "TIME", "only from this long after each recording's start"))
        .addOption(option("", "to", "TIME", "only up to this long after it"))
        .addOption(allJvms())
        .addOption(own())
        .addOption(option("", "charge-to", "PATTERN", "give self to the innermost such class"))
        .addOption(
            option("", "counts-from", "PROFILE", "executions from a counted run of the same work"))
        .addOption(option("", "raw", "", "the JVM's own lines, with no correction"))
        .addOption(WarningList.option())
        .addOption(option("m", "merge", "WHAT", "accepted for opannotate's sake; no effect"))
        .addOption(
            option("x", "exclude-dependent", "", "accepted for opannotate's sake; no effect"));
  }

  /** What those of the options that were given ask for. */
  public static Query queryOf(Arguments arguments, Console console) throws UsageException {
    if (eventsOf(arguments).size() > 1) {
      throw new UsageException("a view shows one event at a time; give --event only one");
    }
    return queryOfRecording(arguments, console);
  }

  /** The same for a command that records, and then begins with the first of its events. */
  public static Query queryOfRecording(Arguments arguments, Console console) throws UsageException {
    long from = arguments.nanos("from", 0);
    long to = arguments.nanos("to", Long.MAX_VALUE);
    if (from >= to) {
      throw new UsageException("--to has to be later than --from");
    }
    Query query =
        new Query()
            .directory(console.workingDirectory())
            .progress(console.progress())
            .benchmarks(arguments.globs("benchmark"))
            .threads(arguments.globs("thread"))
            .from(Duration.ofNanos(from))
            .to(Duration.ofNanos(to))
            .allJvms(arguments.has("all-jvms"))
            .own(arguments.globs("own"))
            .chargeTo(arguments.globs("charge-to"))
            .symbols(arguments.globs("include-symbols"), arguments.globs("exclude-symbols"))
            .files(arguments.globs("include-file"), arguments.globs("exclude-file"))
            .threshold(thresholdOf(arguments))
            .inclusive(arguments.has("inclusive"))
            .raw(arguments.has("raw"))
            .searchDirs(arguments.list("search-dirs").stream().map(Path::of).toList())
            .baseDirs(arguments.list("base-dirs"));
    List<Event> events = eventsOf(arguments);
    if (events.size() == 1) {
      query.event(events.get(0).toString());
    }
    arguments.value("counts-from").map(Path::of).ifPresent(query::countsFrom);
    return query;
  }

  private static double thresholdOf(Arguments arguments) throws UsageException {
    double percent = arguments.percent("threshold").orElse(0.0);
    if (percent > 100) {
      throw new UsageException(
          "--threshold '"
              + arguments.value("threshold").orElseThrow()
              + "' is not a percentage from 0 to 100");
    }
    return percent;
  }

  /** The profiles that some operands name, or else the default one. */
  static List<Path> profilesOf(List<String> operands) {
    return (operands.isEmpty() ? List.of(ProfileFile.DEFAULT_NAME) : operands)
        .stream().map(Path::of).toList();
  }

  /** The report of a format, with the options that were given. */
  static Report reportOf(String format, Arguments arguments) {
    Map<String, Report.Option> flags =
        Map.of(
            "inlining",
            Report.Option.INLINING,
            "source",
            Report.Option.WITH_SOURCE,
            "lines",
            Report.Option.LINES);
    return new Report(
        Report.Format.valueOf(format.toUpperCase(Locale.ROOT)),
        flags.entrySet().stream()
            .filter(it -> arguments.has(it.getKey()))
            .map(Map.Entry::getValue)
            .collect(toSet()),
        arguments.commandLine());
  }

  /**
   * Writes a report on the operands to a file or to stdout, and then its warnings. Returns how many
   * files it wrote.
   */
  static int show(
      Query query, Report report, Optional<String> file, Arguments arguments, Console console)
      throws IOException {
    try (Analysis analysis =
        Analysis.open(
            query.linesOnly(!report.needsCode()).times(report.needsTimes()),
            profilesOf(arguments.operands()))) {
      Report.Written written =
          file.isPresent()
              ? analysis.write(report, Path.of(file.get()))
              : analysis.write(report, console.out());
      console.out().flush();
      console.warn(written.warnings(), arguments);
      return written.files();
    }
  }
}
