package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.api.Query;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.AgentJar;
import dev.hotline.lsp.FigureServer;
import dev.hotline.lsp.ProfileChoice;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class LspCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "lsp",
        "[PROFILE...]",
        "Serve the figures to an editor, as a language server on stdio.",
        "lsp --before profile.hotline.old");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(new Options())
        .addOption(option("", "before", "PROFILE", "show each line's change since this one"))
        .addOption(option("", "stdio", "", "accepted for editors' sake; no effect"));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    ViewOptions.queryOf(arguments, console);
    FigureServer server =
        new FigureServer(
            console.workingDirectory(),
            AgentJar.cacheOf(console.environment()).toAbsolutePath().resolve("sources"),
            () -> checkedQueryOf(arguments, console),
            new ProfileChoice(arguments.operands(), arguments.values("before"), Optional.empty()));
    return server.serve(System.in, console.out()) ? SUCCESS : FAILURE;
  }

  private static Query checkedQueryOf(Arguments arguments, Console console) {
    try {
      return ViewOptions.queryOf(arguments, console);
    } catch (UsageException e) {
      throw new IllegalStateException("the options were valid at the start", e);
    }
  }
}
