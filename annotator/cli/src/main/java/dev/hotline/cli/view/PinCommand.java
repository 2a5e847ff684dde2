package dev.hotline.cli.view;

import dev.hotline.api.Analysis;
import dev.hotline.api.Pinning;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.command.WarningList;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.cli.Options;

public final class PinCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "pin",
        "[PROFILE]",
        "Write compiler directives that repeat a run's inlining, for run --pin.",
        "pin -o pins.json");
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(Arguments.option("", "run", "N", "the run to repeat (default: the fastest)"))
        .addOption(Arguments.option("o", "output", "FILE", "the file to write (default stdout)"))
        .addOption(WarningList.option());
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    OptionalInt number = arguments.count("run").stream().mapToInt(Integer::intValue).findFirst();
    Pinning pins;
    try (Analysis analysis =
        Analysis.open(
            ViewOptions.queryOf(arguments, console),
            ViewOptions.profilesOf(arguments.operands()))) {
      pins = Pinning.of(analysis, number);
    }
    Optional<String> output = arguments.value("output");
    if (pins.decisions() == 0) {
      console.warn(
          pins.warnings().stream().filter(it -> it.kind().equals("unpinned-call")).toList(),
          arguments);
      throw new ExplainedException(
          "run %s has no hot call in compiled code that can be pinned; record a longer run, with --event cpu and --inlining"
              .formatted(pins.run()));
    } else if (output.isPresent()) {
      pins.writeTo(console.workingDirectory().resolve(output.get()));
    } else {
      console.print(out -> out.write(pins.directives()));
    }
    console.warn(pins.warnings(), arguments);
    console.say(
        "pinned %s decision%s of %s in %s method%s, from run %s of %s; apply them with: %s -- ..."
            .formatted(
                pins.decisions(),
                pins.decisions() == 1 ? "" : "s",
                pins.compiler(),
                pins.methods(),
                pins.methods() == 1 ? "" : "s",
                pins.run(),
                pins.runs(),
                console.suggest(List.of("run", "--pin", output.orElse("FILE")))));
    return SUCCESS;
  }
}
