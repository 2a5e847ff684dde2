package dev.hotline.cli.record;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.check.WarmUp;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.render.text.ForcedText;
import dev.hotline.annotator.render.text.LinkedLines;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Options;

/** The hottest lines, on stderr, when a recording has ended. */
final class Summary {
  private static final List<String> FORMATS = List.of("text", "quickfix", "stack", "none");

  private final Arguments arguments;
  private final Console console;
  private final ViewOptions view;
  private final String format;

  Summary(Arguments arguments, Console console) throws UsageException {
    this.arguments = arguments;
    this.console = console;
    this.view = new ViewOptions(arguments, console);
    this.format = arguments.choice("format", FORMATS);
  }

  static Options addTo(Options options) {
    return options
        .addOption(
            Arguments.option("", "format", "NAME", "the summary: " + String.join(", ", FORMATS)))
        .addOption(ViewOptions.searchDirs());
  }

  Profile load(Path output) throws IOException {
    return format.equals("none") ? view.loadRaw(List.of(output)) : view.load(List.of(output));
  }

  void print(Profile profile, Path output) throws IOException {
    Forcing forcing = Forcing.of(profile);
    if (format.equals("none")) {
      console.warn(forcing.warnings());
      return;
    }
    try (SourceFinder sources = view.sources(profile)) {
      Tally tally = Tally.of(profile, view.view(sources));
      TextReport text = new TextReport(tally, sources);
      LinkedLines links = new LinkedLines(tally, sources, TextReport.SUMMARY_LINES);
      Console.print(text::writeSampling, console.err());
      Console.print(
          switch (format) {
            case "quickfix" -> links::writeQuickfix;
            case "stack" -> links::writeStack;
            default -> text::writeSummary;
          },
          console.err());
      sayRuns(profile);
      Console.print(new ForcedText(forcing)::writeSummary, console.err());
      WarmUp.remark(profile).ifPresent(console::say);
      console.warn(forcing.warnings());
      console.warn(tally.overview().warnings());
      console.warn(sources.warnings());
    }
    StringBuilder more =
        new StringBuilder(Words.shellQuoted(console.program()) + " annotate --source -t 1");
    for (String directories : arguments.values("search-dirs")) {
      more.append(" -d ").append(Words.shellQuoted(directories));
    }
    if (!output.toString().equals(ProfileFile.DEFAULT_NAME)) {
      more.append(output.toString().startsWith("-") ? " ./" : " ");
      more.append(Words.shellQuoted(output.toString()));
    }
    console.say("saved " + output + "; see every line with: " + more);
  }

  private void sayRuns(Profile profile) {
    List<Repeat> runs = Repeat.in(profile.recordings());
    if (runs.size() > 1) {
      console.say(
          runs.stream()
              .map(run -> Durations.format(run.elapsedNanos()))
              .collect(
                  joining(
                      ", ", "these are the sums of " + runs.size() + " runs, which took ", "")));
    }
  }
}
