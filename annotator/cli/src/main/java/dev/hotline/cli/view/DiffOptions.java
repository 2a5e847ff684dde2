package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.api.Diff;
import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardOutput;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** What {@code diff} and {@code compare} share: how two sides are compared, shown and gated. */
public final class DiffOptions {
  private static final List<String> FORMATS = List.of("text", "json", "markdown");

  private final Arguments arguments;
  private final Console console;
  private final Report.Format format;
  private final Optional<Double> gate;
  private final Query query;

  public DiffOptions(Arguments arguments, Console console) throws UsageException {
    this.arguments = arguments;
    this.console = console;
    this.format = ViewOptions.reportOf(arguments.choice("format", FORMATS), arguments).format();
    this.gate = arguments.percent("fail-above");
    this.query = ViewOptions.queryOf(arguments, console);
  }

  public static Options addTo(Options options) {
    options
        .addOption(option("", "format", "NAME", String.join(", ", FORMATS)))
        .addOption(
            option(
                "",
                "fail-above",
                "PERCENT",
                "exit with 3 if the whole or an own line adds more to the whole"));
    for (Option option : ViewOptions.addTo(new Options()).getOptions()) {
      if (option.getLongOpt().equals("threshold")) {
        option.setDescription("leave out the lines that are below it on both sides");
      }
      if (!option.getLongOpt().equals("counts-from") && !options.hasOption(option.getLongOpt())) {
        options.addOption(option);
      }
    }
    return options;
  }

  /** Prints the diff and its warnings, and returns the exit code. */
  public int show(List<Path> before, List<Path> after) throws IOException {
    try (Diff opened = Diff.open(query, before, after)) {
      Diff diff = gate.isPresent() ? opened.failingAbove(gate.get()) : opened;
      try {
        console.print(out -> diff.write(format, out));
      } catch (StandardOutput.ReaderLeft e) {
        if (!diff.fails()) {
          throw e; // Otherwise a reader such as 'head' would open the gate.
        }
      }
      console.warn(diff.warnings(), arguments);
      return diff.fails() ? Command.GATE_FAILED : Command.SUCCESS;
    }
  }
}
