package dev.hotline.cli.record;

import dev.hotline.agent.AgentOptions;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.AgentCommand;
import dev.hotline.cli.launch.AgentJar;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.RunSeries;
import dev.hotline.cli.view.Emptiness;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.commons.cli.Options;

public final class RunCommand implements Command {
  private static final long START_NANOS = TimeUnit.SECONDS.toNanos(5);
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
            arguments.operands(), force.flags(), console.workingDirectory(), console.environment());
    AgentOptions agent = force.applyTo(record.agent(), console.workingDirectory());
    Path agentJar = AgentJar.unpack(console.environment());
    try (PendingProfile pending = new PendingProfile(output)) {
      int exit = new RunSeries(command, agentJar, agent, pending).run(times, console::say);
      pending.keep(true);
      try {
        conclude(summary, pending.shownAs(record.output()), pending, exit, console);
        pending.remark(record.output()).ifPresent(console::say);
      } catch (IOException e) {
        console.say(Failures.describe(e));
      }
      return exit;
    }
  }

  private static void conclude(
      Summary summary, Path output, PendingProfile pending, int exit, Console console)
      throws IOException {
    Profile profile = summary.load(output);
    String untouched = Findings.untouched(pending, output);
    if (diedUnwritten(profile)) {
      pending.keep(false);
      console.say(
          "the JVM wrote no samples"
              + untouched
              + ": it was killed, crashed, or ran out of heap or disk before its first batch, which"
              + " is due after 1s; mend that, and record again");
    } else if (exit != SUCCESS && exit < KILLED_BY_SIGNAL && neverStarted(profile)) {
      pending.keep(false);
      if (!profile.recordings().isEmpty()) {
        console.say("the program failed before any of its code was sampled" + untouched);
      }
    } else if (profile.recordings().isEmpty()) {
      pending.keep(false);
      console.say(
          "no JVM was recorded"
              + untouched
              + "; the command has to start one of JDK 11 or later, that outlasts any --delay");
    } else if (ranNoProgram(profile) && pending.replacesEarlier()) {
      pending.keep(false);
      console.say("the JVM ran no program" + untouched);
    } else if (!Findings.hasLines(profile)) {
      pending.keep(!pending.replacesEarlier());
      console.say(
          Emptiness.why(
              profile.event(),
              "the run was too short to have samples; give it more work",
              untouched));
    } else {
      summary.print(profile, output);
    }
  }

  private static boolean diedUnwritten(Profile profile) {
    return !profile.recordings().isEmpty()
        && profile.recordings().stream().allMatch(r -> r.samples() == 0 && !r.status().ended());
  }

  /** As for {@code java -version}. A launcher of the program's own names no main class either. */
  private static boolean ranNoProgram(Profile profile) {
    return profile.recordings().stream().allMatch(r -> r.run().program().isEmpty())
        && isBriefAndOfTheJdk(profile);
  }

  /** The agent starts before the main class is looked for, so even a typo leaves samples. */
  private static boolean neverStarted(Profile profile) {
    return Repeat.in(profile.recordings()).size() <= 1 && isBriefAndOfTheJdk(profile);
  }

  private static boolean isBriefAndOfTheJdk(Profile profile) {
    return profile.recordings().stream().allMatch(r -> r.status().elapsedNanos() < START_NANOS)
        && profile.stacks().frames().stream()
            .map(frame -> frame.method().className())
            .filter(name -> !name.isEmpty() && !name.startsWith("dev.hotline."))
            .allMatch(name -> SourceFile.of(name, profile.classes().get(name)).isFromJdk());
  }
}
