package dev.hotline.cli.view;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

public final class DiffCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "diff",
        "BEFORE AFTER",
        "Say whether a change made the program faster or slower, and at which lines.",
        "diff before.hotline after.hotline");
  }

  @Override
  public Options options() {
    return DiffOptions.addTo(new Options());
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    DiffOptions diff = new DiffOptions(arguments, console);
    List<String> names = arguments.operands();
    if (names.size() != 2) {
      throw new UsageException(
          names.size() < 2
              ? "diff needs two profiles, BEFORE and AFTER"
              : "diff takes two profiles; give a side of several as a directory, or as A,B,C");
    }
    return diff.show(filesOf(names.get(0), console), filesOf(names.get(1), console));
  }

  private static List<Path> filesOf(String side, Console console) {
    return Files.exists(console.workingDirectory().resolve(side))
        ? List.of(Path.of(side))
        : Stream.of(side.split(",")).filter(file -> !file.isEmpty()).map(Path::of).toList();
  }
}
