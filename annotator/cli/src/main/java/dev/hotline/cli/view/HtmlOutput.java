package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;
import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.render.html.HtmlReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.FlameTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.TimelineTally;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

/** The part of {@code annotate} that {@code --html} asks for. */
final class HtmlOutput {
  private HtmlOutput() {}

  static Options addTo(Options options) {
    return options
        .addOption(option("", "html", "FILE", "one page with all views, which works offline"))
        .addOption(option("", "encoding", "NAME", "the sources' charset for --html (UTF-8)"));
  }

  static boolean isAskedFor(Arguments arguments) {
    return arguments.has("html") || arguments.has("encoding");
  }

  static int run(Arguments arguments, Console console) throws IOException, UsageException {
    String name = fileNameOf(arguments, console);
    Charset charset = charsetOf(arguments.value("encoding").orElse("UTF-8"));
    ViewOptions options = new ViewOptions(arguments, console);
    Profile profile = options.load();
    try (SourceFinder sources = options.sources(profile).decoding(charset)) {
      HtmlReport.Tallies tallies = talliesOf(profile, options.view(sources));
      HtmlReport report =
          new HtmlReport(tallies, new Disassembler(profile, arguments.has("raw")), sources);
      List<String> own = new ArrayList<>();
      if (arguments.has("inlining")) {
        own.addAll(tallies.inlining().get().notes());
      }
      if (tallies.tally().files().isEmpty()) {
        own.add("no source file is left to show; lower -t, or widen the filters");
      }
      List<String> more = Stream.concat(own.stream(), options.warnings().stream()).toList();
      String commandLine = arguments.commandLine();
      console.progress().at("writing " + name);
      OutputFile.export(
          console.workingDirectory().resolve(name),
          "--html",
          out -> report.write(commandLine, more, out));
      console.warn(report.warnings());
      console.warn(own);
      console.say("wrote " + name + "; open it in a browser");
    }
    return Command.SUCCESS;
  }

  private static String fileNameOf(Arguments arguments, Console console) throws UsageException {
    if (!arguments.has("html")) {
      throw new UsageException(
          "--encoding goes with --html; leave it out, since a listing keeps the source's bytes");
    }
    if (arguments.has("output-dir")) {
      throw new UsageException("--html writes one file, and does not go with -o; leave one out");
    }
    String name = arguments.value("html").orElse("");
    Path file = console.workingDirectory().resolve(name);
    if (Files.isDirectory(file)) {
      throw new UsageException(
          "--html '" + name + "' is a directory; name a file, such as report.html");
    }
    return name;
  }

  private static Charset charsetOf(String name) throws UsageException {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "unknown --encoding '" + name + "'; use a charset such as UTF-8 or windows-1252");
    }
  }

  private static HtmlReport.Tallies talliesOf(Profile profile, View view) {
    Tally tally = Tally.of(profile, view);
    // This view lists the same files, and asks the source finder nothing, so any thread may use it.
    // It has no threshold: a listed line has its code, however small that code's share.
    Set<SourceFile> files = tally.files().stream().map(FileCost::file).collect(toSet());
    View listed = new View(view.chargeTo(), view.methods(), files::contains, 0, false);
    // It takes about as long as all the rest.
    ForkJoinTask<Inlining> inlining = ForkJoinTask.adapt(() -> Inlining.of(profile, listed)).fork();
    return new HtmlReport.Tallies(
        tally,
        new CallTally(profile, view),
        new FlameTally(profile, view, HtmlReport.MOST_BOXES),
        TimelineTally.of(profile.timeline()),
        new CodeTally(profile, listed),
        inlining::join,
        Forcing.of(profile));
  }
}
