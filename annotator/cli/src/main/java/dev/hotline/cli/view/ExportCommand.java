package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.api.Query;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.system.Terminal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class ExportCommand implements Command {
  private static final List<String> FORMATS = List.of("collapsed", "pprof", "flamegraph");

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
    Query query = ViewOptions.queryOf(arguments, console);
    Optional<String> file = arguments.value("output");
    if (format.equals("pprof")
        && file.isEmpty()
        && StandardStream.OUT.terminal(console) != Terminal.NONE) {
      throw new UsageException("pprof is binary, and stdout is a terminal; add -o profile.pb.gz");
    }
    ViewOptions.show(query, ViewOptions.reportOf(format, arguments), file, arguments, console);
    return SUCCESS;
  }
}
