package dev.hotline.annotator.cli;

import static dev.hotline.annotator.cli.Arguments.option;
import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.report.AnnotatedSource;
import dev.hotline.annotator.report.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Tally;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.cli.Options;

final class AnnotateCommand implements Command {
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
        new Options()
            .addOption(option("s", "source", "", "annotated source (the default)"))
            .addOption(option("", "inclusive", "", "a second pair of columns, with the total"))
            .addOption(option("o", "output-dir", "DIR", "a file for each source, under DIR")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    ViewOptions options = new ViewOptions(arguments, console);
    Profile profile = options.load();
    String commandLine =
        "hotline annotate"
            + arguments.words().stream().map(w -> " " + Words.shellQuoted(w)).collect(joining());
    try (SourceFinder sources = options.sources(profile)) {
      Tally tally = Tally.of(profile, options.view(sources));
      AnnotatedSource listings =
          new AnnotatedSource(tally, sources, arguments.has("inclusive"), commandLine);
      Optional<String> directory = arguments.value("output-dir");
      if (directory.isPresent()) {
        listings.writeInto(console.workingDirectory().resolve(directory.get()));
      } else {
        listings.write(console.out());
        console.out().flush();
      }
      console.warn(tally.overview().warnings());
      console.warn(sources.warnings());
      int count = listings.files().size();
      if (count == 0) {
        console.say("warning: no source file is left to show; lower -t, or widen the filters");
      } else if (directory.isPresent()) {
        console.say(
            "wrote " + count + (count == 1 ? " file" : " files") + " under " + directory.get());
      }
    }
    return SUCCESS;
  }
}
