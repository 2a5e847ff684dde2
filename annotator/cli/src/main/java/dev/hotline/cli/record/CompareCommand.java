package dev.hotline.cli.record;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.agent.AgentOptions;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.AgentCommand;
import dev.hotline.cli.launch.AgentJar;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.RunSeries;
import dev.hotline.cli.view.DiffOptions;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Options;

/** Records two commands in turns, so that a machine's drift falls on both, and compares them. */
public final class CompareCommand implements Command {
  private static final int DEFAULT_RUNS = 5;
  private static final String DEFAULT_DIRECTORY = "compared";
  private static final String BEFORE = "before.hotline";
  private static final String AFTER = "after.hotline";

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "compare",
        "'COMMAND A' 'COMMAND B'",
        "Profile two shell commands in turns, and list what changed from A to B.",
        "compare --runs 5 'java -jar old.jar' 'java -jar new.jar'");
  }

  @Override
  public Options options() {
    Options options =
        new Options().addOption(option("", "runs", "N", "how often to run each (default 5)"));
    RecordOptions.addTo(options)
        .addOption(option("o", "output", "DIR", "for the two profiles (default compared)"));
    return DiffOptions.addTo(ForceOptions.addTo(options));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    int runs = arguments.count("runs").orElse(DEFAULT_RUNS);
    ForceOptions force = ForceOptions.of(arguments);
    AgentOptions recording = RecordOptions.of(arguments).agent();
    DiffOptions diff = new DiffOptions(arguments, console);
    List<String> lines = arguments.operands();
    if (lines.size() != 2 || lines.stream().anyMatch(String::isBlank)) {
      throw new UsageException("compare takes two commands, each in quotes");
    }
    AgentOptions agent = force.applyTo(recording, console.workingDirectory());
    List<AgentCommand> commands = new ArrayList<>();
    for (String line : lines) {
      // Only the diff goes to stdout, so that it can be posted or parsed.
      commands.add(
          AgentCommand.ofLine(
              line, force.orders().flags(), console.workingDirectory(), console.environment()));
    }
    Path shown = Path.of(arguments.value("output").orElse(DEFAULT_DIRECTORY));
    Path directory = console.workingDirectory().resolve(shown);
    if (Files.exists(directory) && !Files.isDirectory(directory)) {
      throw new ExplainedException(shown + " is not a directory; choose another with --output");
    }
    Path agentJar = AgentJar.unpack(console.environment());
    Files.createDirectories(directory);
    try (PendingProfile before = new PendingProfile(directory.resolve(BEFORE));
        PendingProfile after = new PendingProfile(directory.resolve(AFTER))) {
      List<PendingProfile> profiles = List.of(before, after);
      for (int turn = 0; turn < 2 * runs; turn++) {
        int side = turn % 2;
        String name = "run %s of %s of command %s".formatted(turn / 2 + 1, runs, "AB".charAt(side));
        console.say(name);
        PendingProfile profile = profiles.get(side);
        record(name, new RunSeries(commands.get(side), agentJar, agent, profile), profile, console);
      }
      profiles.forEach(it -> it.keep(true));
      return diff.show(
          List.of(before.shownAs(shown.resolve(BEFORE))),
          List.of(after.shownAs(shown.resolve(AFTER))));
    }
  }

  private static void record(String name, RunSeries series, PendingProfile profile, Console console)
      throws IOException {
    long size = Files.size(profile.file());
    int exit = series.run(1, console::say);
    if (series.wasInterrupted()) {
      throw new ExplainedException(name + " was interrupted, so nothing is compared");
    } else if (exit != SUCCESS) {
      throw new ExplainedException(
          name + " exited with " + exit + ", so nothing is compared; mend the command");
    } else if (Files.size(profile.file()) == size) {
      throw new ExplainedException(
          name
              + " recorded no JVM; it has to start one of JDK 11 or later, that outlasts any --delay");
    }
  }
}
