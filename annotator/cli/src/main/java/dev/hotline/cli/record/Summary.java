package dev.hotline.cli.record;

import static java.util.stream.Collectors.joining;

import dev.hotline.api.Analysis;
import dev.hotline.api.OwnLine;
import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.api.Warning;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.command.WarningList;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.Options;

/** The hottest lines, on stderr, when a recording has ended. */
final class Summary {
  private static final List<String> FORMATS = List.of("text", "quickfix", "stack", "none");

  private static final double LEAST_HINTED_PERCENT = 0.5;
  private static final int FILES_HINTED = 3;

  private final Arguments arguments;
  private final Console console;
  private final Query query;
  private final Report.Format format;

  Summary(Arguments arguments, Console console) throws UsageException {
    this.arguments = arguments;
    this.console = console;
    this.format =
        Report.Format.valueOf(arguments.choice("format", FORMATS).toUpperCase(Locale.ROOT));
    // Where no line is shown, correcting them would be wasted.
    this.query = ViewOptions.queryOfRecording(arguments, console).raw(format == Report.Format.NONE);
  }

  static Options addTo(Options options) {
    return options
        .addOption(
            Arguments.option("", "format", "NAME", "the summary: " + String.join(", ", FORMATS)))
        .addOption(ViewOptions.searchDirs())
        .addOption(ViewOptions.own())
        .addOption(WarningList.option());
  }

  Analysis open(Path output) throws IOException {
    return Analysis.open(query, List.of(output));
  }

  void print(Analysis analysis, Path output) throws IOException {
    console.warn(
        analysis.write(Report.of(format, Report.Option.SUMMARY), console.err()).warnings(),
        arguments);
    if (format == Report.Format.NONE) {
      return;
    }
    List<String> more = new ArrayList<>(List.of("annotate", "--source"));
    String files =
        analysis.ownLines().stream()
            .map(OwnLine::line)
            .filter(line -> line.percent() >= LEAST_HINTED_PERCENT)
            .map(line -> line.file().replaceAll("[*?\\[]", "?").replace(",", "\\,"))
            .distinct()
            .limit(FILES_HINTED)
            .collect(joining(","));
    more.addAll(files.isEmpty() ? List.of("-t", "1") : List.of("--include-file", files));
    if (arguments.has("all-jvms")) {
      more.add("--all-jvms");
    }
    if (!analysis.event().equals(analysis.events().get(0))) {
      more.addAll(List.of("--event", analysis.event()));
    }
    arguments.values("own").forEach(globs -> more.addAll(List.of("--own", globs)));
    arguments.values("search-dirs").forEach(directories -> more.addAll(List.of("-d", directories)));
    if (!output.toString().equals(ProfileFile.DEFAULT_NAME)) {
      more.add((output.toString().startsWith("-") ? "./" : "") + output);
    }
    console.say(
        "saved "
            + output
            + "; see every line with: "
            + console.suggest(more)
            + (analysis.events().size() > 1
                ? OperatingSystem.current().shell().comment("--event chooses another event")
                : ""));
  }

  /**
   * Says why a recording has no line, and lets an earlier profile stay.
   *
   * @param cause for CPU and wall time, where it depends on the command, like {@code remedy}
   */
  void explainNoLines(
      Analysis analysis, PendingProfile pending, Path output, String cause, String remedy)
      throws IOException {
    Warning why = analysis.whyNoLines();
    boolean timed = Event.named(analysis.event()).orElseThrow().isTimed();
    pending.keep(!pending.replacesEarlier());
    console.say(
        (timed ? cause : why.message())
            + untouched(pending, output)
            + "; "
            + (timed ? remedy : why.remedy()));
  }

  /** The words for a new profile that gives way to an earlier one. */
  static String untouched(PendingProfile pending, Path output) {
    return pending.replacesEarlier() ? " (" + output + " is left as it was)" : "";
  }
}
