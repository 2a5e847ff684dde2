package dev.hotline.cli.ide;

import static java.util.stream.Collectors.joining;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.system.OperatingSystem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

public final class IdeCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "ide",
        names("|") + " [PROJECT_DIR]",
        "Set an IDE or an editor up to profile, or to show the figures.",
        "ide netbeans ~/projects/shop");
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    List<String> operands = arguments.operands();
    if (operands.isEmpty() || operands.size() > 2) {
      throw new UsageException("ide takes one of " + names(", ") + ", and at most one directory");
    }
    Ide ide =
        Stream.of(Ide.values())
            .filter(known -> known.toString().equals(operands.get(0)))
            .findFirst()
            .orElseThrow(
                () ->
                    new UsageException(
                        "unknown IDE '" + operands.get(0) + "'; use " + names(", ")));
    Path project = console.workingDirectory().resolve(operands.size() > 1 ? operands.get(1) : "");
    Ide.Outcome outcome = ide.setUp(project, thisProgram());
    console.print(out -> out.write(outcome.printed()));
    outcome.changes().forEach(console::say);
    outcome.warnings().forEach(warning -> console.say("warning: " + warning));
    console.say(outcome.usage());
    return SUCCESS;
  }

  private static Launcher thisProgram() throws IOException {
    String jar = IdeCommand.class.getProtectionDomain().getCodeSource().getLocation().toString();
    String java = OperatingSystem.current().shell().fileOf("java", ".exe");
    return new Launcher(
        Path.of(System.getProperty("java.home"), "bin", java), Path.of(URI.create(jar)));
  }

  private static String names(String separator) {
    return Stream.of(Ide.values()).map(Ide::toString).collect(joining(separator));
  }
}
