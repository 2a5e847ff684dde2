package dev.hotline.annotator.cli;

import static dev.hotline.annotator.cli.Arguments.option;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.report.CollapsedExport;
import dev.hotline.annotator.report.OutputFile;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.StackTally;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

final class ExportCommand implements Command {
  private static final List<String> FORMATS = List.of("collapsed");

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "export",
        "[PROFILE...]",
        "Write the stacks for another tool.",
        "export --format collapsed --lines -o stacks.txt");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        new Options()
            .addOption(option("", "format", "NAME", String.join(", ", FORMATS)))
            .addOption(option("", "lines", "", "frames as pkg.Class.method:line"))
            .addOption(option("o", "output", "FILE", "write to FILE, in place of stdout")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    arguments.choice("format", FORMATS);
    ViewOptions options = new ViewOptions(arguments, console);
    Profile profile = options.load();
    try (SourceFinder sources = options.sources(profile)) {
      StackTally tally = new StackTally(profile, options.view(sources), arguments.has("lines"));
      OutputFile.Content content =
          out -> Console.print(text -> CollapsedExport.write(tally, text), out);
      Optional<String> file = arguments.value("output");
      if (file.isPresent()) {
        OutputFile.export(console.workingDirectory().resolve(file.get()), content);
      } else {
        content.writeTo(console.out());
      }
      console.warn(tally.overview().warnings());
    }
    return SUCCESS;
  }
}
