package dev.hotline.cli.view;

import dev.hotline.api.Analysis;
import dev.hotline.api.Diff;
import dev.hotline.api.Query;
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
    Query query = ViewOptions.queryOf(arguments, console);
    List<String> names = arguments.operands();
    if (names.size() != 2) {
      throw new UsageException(
          names.size() < 2
              ? "diff needs two profiles, BEFORE and AFTER"
              : "diff takes two profiles; give a side of several as a directory, or as A,B,C");
    }
    try (Analysis before = Analysis.open(query, filesOf(names.get(0), console));
        Analysis after = Analysis.open(query, filesOf(names.get(1), console))) {
      Diff diff = Diff.between(before, after);
      console.print(out -> diff.write(ViewOptions.reportOf(format, arguments).format(), out));
      console.warn(diff.warnings(), arguments);
    }
    return SUCCESS;
  }

  private static List<Path> filesOf(String side, Console console) {
    return Files.exists(console.workingDirectory().resolve(side))
        ? List.of(Path.of(side))
        : Stream.of(side.split(",")).filter(file -> !file.isEmpty()).map(Path::of).toList();
  }
}
