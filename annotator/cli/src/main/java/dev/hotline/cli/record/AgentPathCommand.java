package dev.hotline.cli.record;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.launch.AgentCommand;
import dev.hotline.cli.launch.AgentJar;
import dev.hotline.format.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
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
    return new Options()
        .addOption(
            Arguments.option(
                "", "flags-for", "FILE", "begin this profile, and print its flags for java @ARGS"));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    Path jar = AgentJar.unpack(console.environment());
    Optional<Path> profile = arguments.value("flags-for").map(console.workingDirectory()::resolve);
    if (profile.isPresent()) {
      ProfileFile.create(profile.get());
    }
    String text = profile.map(it -> AgentCommand.argumentFile(jar, it)).orElse(jar + "\n");
    console.print(out -> out.write(text));
    return SUCCESS;
  }
}
