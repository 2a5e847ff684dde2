package dev.hotline.cli.view;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class ReportCommand implements Command {
  private static final List<String> FORMATS = List.of("text", "json", "quickfix", "stack");

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "report",
        "[PROFILE...]",
        "List the hottest lines, methods and files.",
        "report --from 10s");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        new Options()
            .addOption(Arguments.option("", "format", "NAME", String.join(", ", FORMATS)))
            .addOption(Arguments.option("", "sort", "KEY", "self (the default) or total"))
            .addOption(
                Arguments.option(
                    "", "inlining", "", "the calls that the JIT did not inline, and why")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    String format = arguments.choice("format", FORMATS);
    if (arguments.has("inlining") && !List.of("text", "json").contains(format)) {
      throw new UsageException("--inlining has no " + format + " format; use text or json");
    }
    ViewOptions.show(
        ViewOptions.queryOf(arguments, console)
            .byTotal(arguments.choice("sort", List.of("self", "total")).equals("total")),
        ViewOptions.reportOf(format, arguments),
        Optional.empty(),
        arguments,
        console);
    return SUCCESS;
  }
}
