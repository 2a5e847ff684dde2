package dev.hotline.cli.record;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

/** The profiler's jar carries this one, so it lies beside it and not inside. */
public final class JmhPathCommand implements Command {
  private static final String NAME = "hotline-jmh.jar";

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "jmh-path",
        "",
        "Print the jar for JMH's class path, for -prof hotline:dir=DIR.",
        "jmh-path");
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    Path self = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    Path jar =
        Stream.of(NAME, "../../integrations/jmh/target/" + NAME)
            .map(name -> self.resolveSibling(name).normalize())
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(
                () ->
                    new ExplainedException(
                        "there is no "
                            + NAME
                            + " beside hotline.jar; use the whole distribution, or build a"
                            + " checkout with 'mvn package'"));
    console.print(out -> out.write(jar + "\n"));
    return SUCCESS;
  }
}
