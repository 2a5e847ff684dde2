package dev.hotline.cli.view;

import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Differ;
import dev.hotline.annotator.diff.Input;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.render.json.DiffJson;
import dev.hotline.annotator.render.text.DiffText;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

public final class DiffCommand implements Command {
  private static final List<String> FORMATS = List.of("text", "json");

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "diff",
        "BEFORE AFTER",
        "List the lines, methods and inlined calls that changed between two profiles.",
        "diff before.hotline after.hotline");
  }

  @Override
  public Options options() {
    Options options =
        new Options().addOption(Arguments.option("", "format", "NAME", String.join(", ", FORMATS)));
    for (Option option : ViewOptions.addTo(new Options()).getOptions()) {
      if (option.getLongOpt().equals("threshold")) {
        option.setDescription("leave out the lines that are below it on both sides");
      }
      if (!option.getLongOpt().equals("counts-from")) {
        options.addOption(option);
      }
    }
    return options;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    String format = arguments.choice("format", FORMATS);
    ViewOptions options = new ViewOptions(arguments, console);
    List<String> names = arguments.operands();
    if (names.size() != 2) {
      throw new UsageException(
          names.size() < 2
              ? "diff needs two profiles, BEFORE and AFTER"
              : "diff takes two profiles; give a side of several as a directory, or as A,B,C");
    }
    Input before = load(names.get(0), options, console);
    Input after = load(names.get(1), options, console);
    try (SourceFinder sources = options.sources(after.profile())) {
      console.progress().at("comparing");
      Comparison diff = Differ.compare(before, after, options.view(sources));
      console.print(
          format.equals("json")
              ? out -> DiffJson.write(diff, out)
              : new DiffText(diff, sources)::write);
      console.warn(diff.warnings());
      console.warn(sources.warnings());
    }
    return SUCCESS;
  }

  private static Input load(String name, ViewOptions options, Console console) throws IOException {
    Stream<String> files =
        Files.exists(console.workingDirectory().resolve(name))
            ? Stream.of(name)
            : Stream.of(name.split(",")).filter(file -> !file.isEmpty());
    Profile profile = options.load(files.map(Path::of).toList());
    // That nothing was allocated, or waited for, is a result. That no time passed is none.
    if (profile.recordings().isEmpty()
        || (profile.samples().isEmpty() && profile.event().isTimed())) {
      throw new IOException(
          profile.recordings().stream().anyMatch(recording -> recording.samples() > 0)
              ? "no sample of " + name + " passes --thread, --from and --to; widen them"
              : name + " has no samples; record a longer run");
    }
    return new Input(name, profile);
  }
}
