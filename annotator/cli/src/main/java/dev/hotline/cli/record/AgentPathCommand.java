package dev.hotline.cli.record;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.AgentJar;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

public final class AgentPathCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "agent-path",
        "",
        "Print the agent's path, for -javaagent:PATH=output=FILE,interval=1ms.",
        "agent-path");
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    if (!arguments.operands().isEmpty()) {
      throw new UsageException("agent-path takes no arguments");
    }
    Path jar = AgentJar.unpack(console.environment());
    console.print(out -> out.write(jar + "\n"));
    return SUCCESS;
  }
}
