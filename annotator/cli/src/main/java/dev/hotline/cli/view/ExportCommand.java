package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.render.export.CollapsedExport;
import dev.hotline.annotator.render.export.FlameGraphExport;
import dev.hotline.annotator.render.export.PprofExport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.ChargedStacks;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.StackTally;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class ExportCommand implements Command {
  private static final List<String> FORMATS = List.of("collapsed", "pprof", "flamegraph");

  private record Export(Overview overview, OutputFile.Content content) {}

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "export",
        "[PROFILE...]",
        "Write the stacks for another tool.",
        "export --format flamegraph --lines -o flame.html");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        new Options()
            .addOption(option("", "format", "NAME", String.join(", ", FORMATS)))
            .addOption(
                option("", "lines", "", "frames as pkg.Class.method:line; pprof always has lines"))
            .addOption(option("o", "output", "FILE", "write to FILE, in place of stdout")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    String format = arguments.choice("format", FORMATS);
    ViewOptions options = new ViewOptions(arguments, console);
    Optional<String> file = arguments.value("output");
    if (format.equals("pprof") && file.isEmpty() && StandardStream.OUT.isAnyTerminal()) {
      throw new UsageException("pprof is binary, and stdout is a terminal; add -o profile.pb.gz");
    }
    Profile profile = options.loadLines();
    try (SourceFinder sources = options.sources(profile)) {
      View view = options.view(sources);
      Export export =
          format.equals("pprof")
              ? pprof(new ChargedStacks(profile, view), sources, console)
              : text(profile, view, arguments.has("lines"), format.equals("flamegraph"));
      if (file.isPresent()) {
        OutputFile.export(console.workingDirectory().resolve(file.get()), export.content());
      } else {
        export.content().writeTo(console.out());
      }
      console.warn(export.overview().warnings());
    }
    return SUCCESS;
  }

  private static Export pprof(ChargedStacks tally, SourceFinder sources, Console console) {
    return new Export(
        tally.overview(), new PprofExport(tally, sources, console.workingDirectory())::write);
  }

  private static Export text(Profile profile, View view, boolean lines, boolean flameGraph) {
    StackTally tally = new StackTally(profile, view, lines, flameGraph);
    Console.Text text =
        flameGraph
            ? out -> FlameGraphExport.write(tally, out)
            : out -> CollapsedExport.write(tally, out);
    return new Export(tally.overview(), out -> Console.print(text, out));
  }
}
