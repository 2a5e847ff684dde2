package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.api.Diff;
import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.api.Warning;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardOutput;
import dev.hotline.cli.command.UsageException;
import dev.hotline.format.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** What {@code diff} and {@code compare} share: how two sides are compared, shown and gated. */
public final class DiffOptions {
  private static final List<String> FORMATS = List.of("text", "json", "markdown");

  private final Arguments arguments;
  private final Console console;
  private final Report.Format format;
  private final Optional<Double> gate;
  private final List<Query> queries = new ArrayList<>();

  public DiffOptions(Arguments arguments, Console console) throws UsageException {
    this.arguments = arguments;
    this.console = console;
    this.format = ViewOptions.reportOf(arguments.choice("format", FORMATS), arguments).format();
    this.gate = arguments.percent("fail-above");
    for (Event event : ViewOptions.eventsOf(arguments)) {
      queries.add(ViewOptions.queryOfRecording(arguments, console).event(event.toString()));
    }
    if (queries.isEmpty()) {
      queries.add(ViewOptions.queryOf(arguments, console));
    } else if (queries.size() > 1 && format == Report.Format.JSON) {
      throw new UsageException("JSON holds one event at a time; give --event only one");
    }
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
      if (option.getLongOpt().equals("event")) {
        option.setDescription("any of cpu, wall, alloc, lock and live (default: the first it has)");
      }
      if (!option.getLongOpt().equals("counts-from") && !options.hasOption(option.getLongOpt())) {
        options.addOption(option);
      }
    }
    return options;
  }

  /** Prints the diff of each event with its warnings, and returns the exit code. */
  public int show(List<Path> before, List<Path> after) throws IOException {
    Set<Warning> given = new HashSet<>();
    Optional<StandardOutput.ReaderLeft> left = Optional.empty();
    boolean fails = false;
    for (int i = 0; i < queries.size(); i++) {
      try (Diff opened = Diff.open(queries.get(i), before, after)) {
        Diff diff = gate.isPresent() ? opened.failingAbove(gate.get()) : opened;
        fails |= diff.fails();
        String gap = i == 0 ? "" : "\n";
        try {
          console.print(
              out -> {
                out.write(gap);
                diff.write(format, out);
              });
        } catch (StandardOutput.ReaderLeft e) {
          if (gate.isEmpty()) {
            throw e;
          }
          left = Optional.of(e); // A reader such as 'head' must not open the gate.
        }
        console.warn(diff.warnings().stream().filter(given::add).toList(), arguments);
      }
    }
    if (left.isPresent() && !fails) {
      throw left.get();
    }
    return fails ? Command.GATE_FAILED : Command.SUCCESS;
  }
}
