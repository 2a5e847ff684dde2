package dev.hotline.cli.record;

import dev.hotline.agent.AgentOptions;
import dev.hotline.api.Analysis;
import dev.hotline.api.Emptiness;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.AgentCommand;
import dev.hotline.cli.launch.AgentJar;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.RunSeries;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.cli.Options;

public final class RunCommand implements Command {

  private static final int KILLED_BY_SIGNAL = 128;

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "run",
        "-- COMMAND...",
        "Profile a java command, or any command that starts JVMs.",
        "run -- java -jar app.jar");
  }

  @Override
  public Options options() {
    return ForceOptions.addTo(
        Summary.addTo(RecordOptions.addTo(new Options()))
            .addOption(ViewOptions.allJvms())
            .addOption(Arguments.option("", "repeat", "N", "run it N times, into one profile")));
  }

  @Override
  public boolean takesCommand() {
    return true;
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    RecordOptions record = RecordOptions.of(arguments);
    Summary summary = new Summary(arguments, console);
    ForceOptions force = ForceOptions.of(arguments);
    int times = arguments.count("repeat").orElse(1);
    if (arguments.operands().isEmpty()) {
      throw new UsageException("no command follows --");
    }
    Path output = console.workingDirectory().resolve(record.output());
    AgentCommand command =
        new AgentCommand(
            arguments.operands(),
            force.orders().flags(),
            console.workingDirectory(),
            console.environment());
    AgentOptions agent = force.applyTo(record.agent(), console.workingDirectory());
    Path agentJar = AgentJar.unpack(console.environment());
    try (PendingProfile pending = new PendingProfile(output)) {
      RunSeries series = new RunSeries(command, agentJar, agent, pending);
      int exit = series.run(times, console::say);
      pending.keep(true);
      Path shown = pending.shownAs(record.output());
      try (Analysis analysis = summary.open(shown)) {
        if (series.hasSkipped() && analysis.is(Emptiness.NO_RECORDING)) {
          pending.keep(false);
          console.say("so nothing was recorded" + Summary.untouched(pending, shown));
        } else {
          conclude(summary, analysis.orFirstWithLines(), shown, pending, exit, console);
        }
        pending.remark(record.output()).ifPresent(console::say);
      } catch (IOException e) {
        console.say(Failures.describe(e));
      }
      return exit;
    }
  }

  private static void conclude(
      Summary summary,
      Analysis analysis,
      Path output,
      PendingProfile pending,
      int exit,
      Console console)
      throws IOException {

    String untouched = Summary.untouched(pending, output);
    if (analysis.is(Emptiness.NOTHING_WRITTEN)) {
      pending.keep(false);
      console.say(
          "the JVM wrote no samples"
              + untouched
              + ": it was killed, crashed, or ran out of heap or disk before its first batch, which"
              + " is due after 1s; mend that, and record again");
    } else if (exit != SUCCESS && exit < KILLED_BY_SIGNAL && analysis.is(Emptiness.NEVER_STARTED)) {
      pending.keep(false);
      if (!analysis.is(Emptiness.NO_RECORDING)) {
        console.say("the program failed before any of its code was sampled" + untouched);
      }
    } else if (analysis.is(Emptiness.NO_RECORDING)) {
      pending.keep(false);
      console.say(
          "no JVM was recorded"
              + untouched
              + "; the command has to start one of JDK 11 or later, that outlasts any --delay");
    } else if (analysis.is(Emptiness.NO_PROGRAM) && pending.replacesEarlier()) {
      pending.keep(false);
      console.say("the JVM ran no program" + untouched);
    } else if (analysis.is(Emptiness.NO_LINES)) {
      summary.explainNoLines(
          analysis, pending, output, "the run was too short to have samples", "give it more work");
    } else {
      summary.print(analysis, output);
    }
  }
}
