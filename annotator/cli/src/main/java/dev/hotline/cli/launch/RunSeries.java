package dev.hotline.cli.launch;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** Runs a command several times into one profile, until a run fails or is interrupted. */
public final class RunSeries {
  private final AgentCommand command;
  private final Path agentJar;
  private final AgentOptions options;
  private final PendingProfile profile;
  private boolean interrupted;
  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private boolean hasSkipped;

  public RunSeries(
      AgentCommand command, Path agentJar, AgentOptions options, PendingProfile profile) {
    this.command = command;
    this.agentJar = agentJar;
    this.options = options;
    this.profile = profile;
  }

  /** Returns the exit code of the last run that it started. */
  public int run(int times, Consumer<String> progress) throws IOException {
    try (ChildProcess child = new ChildProcess()) {
      for (int run = 1; ; run++) {
        if (times > 1) {
          progress.accept("run " + run + " of " + times);
        }
        long size = Files.size(profile.file());
        AgentOptions agent = options.with(RecordOption.RUN, id + ":" + run);
        AgentCommand.Ending ending = command.run(child, agentJar, agent, profile.file());
        int exit = ending.exit();
        if (!ending.skippedTasks().isEmpty()) {
          hasSkipped = true;
          progress.accept(
              "Gradle skipped "
                  + String.join(", ", ending.skippedTasks())
                  + ", as it does a task that is up to date; to record a task, add --rerun after its name");
        }
        try {
          profile.rescue(
              where ->
                  progress.accept(
                      where
                          + "; it lacks any JVM that started after that, so choose an output that stays"));
        } catch (IOException e) {
          progress.accept(Failures.describe(e));
          return exit;
        }
        interrupted = child.isInterrupted();
        if (times > 1 && (exit != 0 || child.isInterrupted())) {
          String how = child.isInterrupted() ? "was interrupted" : "exited with " + exit;
          markCutShort(run, how, progress);
          progress.accept(
              "run %s of %s %s".formatted(run, times, how)
                  + (run < times ? ", so no more are started" : "")
                  + (run > 1 ? "; it is in the profile, and diff and pin leave it out" : ""));
          return exit;
        }
        // A single run that is interrupted is the usual end of a server, and no failure.
        if (exit != 0 && !child.isInterrupted()) {
          markCutShort(run, "exited with " + exit, progress);
        }
        // A command that starts no JVM will start none the next time.
        if (run == times || Files.size(profile.file()) == size) {
          return exit;
        }
      }
    }
  }

  /** Whether a build has left out a task that starts a JVM, which the user has been told. */
  public boolean hasSkipped() {
    return hasSkipped;
  }

  /** Its failure, as on a full disk, costs neither the profile nor the command's exit code. */
  private void markCutShort(int run, String how, Consumer<String> messages) {
    try {
      append(run, how);
    } catch (IOException e) {
      messages.accept(
          "cannot note in the profile that run %s %s (%s); record it again before you compare it"
              .formatted(run, how, Failures.describe(e)));
    }
  }

  /** Whether a signal has asked us to end, even if the command took it calmly. */
  public boolean wasInterrupted() {
    return interrupted;
  }

  /** A JVM does not know how its command ends, so this fact is added to its recording here. */
  private void append(int run, String how) throws IOException {
    Set<Long> recordings = new LinkedHashSet<>();
    ProfileReader.read(
        profile.file(),
        recording ->
            block -> {
              if (block instanceof Run facts && facts.number(Fact.REPEAT) == run) {
                recordings.add(recording);
              }
            });
    for (long recording : recordings) {
      try (ProfileWriter out = new ProfileWriter(profile.file(), recording)) {
        out.write(new Run().with(Fact.CUT_SHORT, how));
      }
    }
  }
}
