package dev.hotline.annotator.cli;

import dev.hotline.annotator.launch.AgentJar;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

final class AgentPathCommand implements Command {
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
