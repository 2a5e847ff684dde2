package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.render.listing.AnnotatedAssembly;
import dev.hotline.annotator.render.listing.AnnotatedSource;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class AnnotateCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "annotate",
        "[PROFILE...]",
        "Print the source with a count and a percentage beside each line.",
        "annotate --source -t 1 -o annotated/");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        HtmlOutput.addTo(
            new Options()
                .addOption(option("s", "source", "", "annotated source (the default)"))
                .addOption(
                    option("a", "assembly", "", "hot machine code; with -s, between its lines"))
                .addOption(option("", "inclusive", "", "a second pair of columns, with the total"))
                .addOption(
                    option("", "inlining", "", "under each hot call, what the JIT made of it"))
                .addOption(option("o", "output-dir", "DIR", "a file for each source, under DIR"))));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    if (HtmlOutput.isAskedFor(arguments)) {
      return HtmlOutput.run(arguments, console);
    }
    ViewOptions options = new ViewOptions(arguments, console);
    if (arguments.has("assembly") && (arguments.has("output-dir") || arguments.has("inclusive"))) {
      throw new UsageException(
          "--assembly goes with neither -o nor --inclusive; redirect stdout to keep it");
    }
    if (arguments.has("assembly") && arguments.has("inlining")) {
      throw new UsageException("--inlining goes with --source alone; --assembly has inline paths");
    }
    boolean needsCode = arguments.has("assembly") || arguments.has("inlining");
    Profile profile = needsCode ? options.load() : options.loadLines();
    try (SourceFinder sources = options.sources(profile)) {
      if (arguments.has("assembly")) {
        writeAssembly(profile, options.view(sources), sources, arguments, console);
      } else {
        writeSource(profile, options.view(sources), sources, arguments, console);
      }
    }
    return SUCCESS;
  }

  private static void writeAssembly(
      Profile profile, View view, SourceFinder sources, Arguments arguments, Console console)
      throws IOException {
    if (!profile.event().isTimed()) {
      throw new IOException(profile.event() + " samples have no machine address; use --source");
    }
    if (profile.recordings().stream().noneMatch(Recording::hasReadableCode)) {
      throw new IOException(
          "the profile holds no x86-64 machine code; 'hotline report' says why, and --source needs none");
    }
    CodeTally tally = new CodeTally(profile, view);
    new AnnotatedAssembly(
            tally,
            new Disassembler(profile, arguments.has("raw")),
            Optional.of(sources).filter(s -> arguments.has("source")))
        .write(arguments.commandLine(), console.out());
    finish(tally.overview(), sources, tally.codes().size(), "compiled code", console);
  }

  private static void writeSource(
      Profile profile, View view, SourceFinder sources, Arguments arguments, Console console)
      throws IOException {
    Tally tally = Tally.of(profile, view);
    Optional<Inlining> inlining =
        arguments.has("inlining") ? Optional.of(Inlining.of(profile, view)) : Optional.empty();
    AnnotatedSource listings =
        new AnnotatedSource(
            tally, sources, arguments.has("inclusive"), inlining, arguments.commandLine());
    Optional<String> directory = arguments.value("output-dir");
    if (directory.isPresent()) {
      console.progress().at("writing under " + directory.get());
      listings.writeInto(console.workingDirectory().resolve(directory.get()));
    } else {
      listings.write(console.out());
    }
    int count = listings.files().size();
    finish(tally.overview(), sources, count, "source file", console);
    inlining.ifPresent(it -> console.warn(it.notes()));
    if (count > 0 && directory.isPresent()) {
      console.say("wrote " + Words.counted(count, "file") + " under " + directory.get());
    }
  }

  private static void finish(
      Overview overview, SourceFinder sources, int shown, String things, Console console)
      throws IOException {
    console.out().flush();
    console.warn(overview.warnings());
    console.warn(sources.warnings());
    if (shown == 0) {
      console.say("warning: no " + things + " is left to show; lower -t, or widen the filters");
    }
  }
}
