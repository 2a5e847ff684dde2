package dev.hotline.cli.record;

import dev.hotline.api.Analysis;
import dev.hotline.api.Emptiness;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.Attachment;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.TargetJvms;
import dev.hotline.cli.launch.WarmUpFilter;
import dev.hotline.cli.system.TargetJvm;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileTail;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.commons.cli.Options;

public final class AttachCommand implements Command {
  private static final long DEFAULT_NANOS = TimeUnit.SECONDS.toNanos(30);

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "attach",
        TargetOptions.OPERAND,
        "Profile a JVM that is already running.",
        "attach app.jar --duration 10s");
  }

  @Override
  public Options options() {
    return Summary.addTo(TargetOptions.addTo(RecordOptions.addTo(new Options()), "30s"));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    RecordOptions record = RecordOptions.of(arguments);
    TargetOptions options = TargetOptions.of(arguments, DEFAULT_NANOS);
    Summary summary = new Summary(arguments, console);
    Path output = console.workingDirectory().resolve(record.output());
    ProfileFile.checkReplaceable(output);
    TargetJvm target = TargetJvms.find(options.pidOrName());
    try (Attachment attachment =
            Attachment.open(target, record.agent(), options.arrival(), console.environment());
        PendingProfile pending = new PendingProfile(output)) {
      try (ProfileWriter out = new ProfileWriter(pending.file(), System.nanoTime())) {
        record(attachment, new WarmUpFilter(out), target, options, console);
      }
      pending.rescue(console::say);
      Path shown = pending.shownAs(record.output());
      pending.keep(true);
      try (Analysis opened = summary.open(shown)) {
        Analysis analysis = opened.orFirstWithLines();
        if (analysis.is(Emptiness.NO_LINES)) {
          summary.explainNoLines(
              analysis,
              pending,
              shown,
              "no Java code was sampled",
              "attach while the program is busy, or for longer");
        } else {
          summary.print(analysis, shown);
        }
      }
      pending.remark(record.output()).ifPresent(console::say);
      return attachment.hasFailed() ? FAILURE : SUCCESS;
    }
  }

  private static void record(
      Attachment attachment,
      WarmUpFilter recording,
      TargetJvm target,
      TargetOptions options,
      Console console)
      throws IOException {
    ProfileTail tail = new ProfileTail(attachment.profile());
    Unpacker unpacker = new Unpacker(recording);
    Attachment.Follower reader = () -> tail.readInto(unpacker);
    boolean going = true;
    while (going && !recording.hasBegun()) {
      going = attachment.follow(reader);
    }
    // By our own clock, since the agent tells the time only with its samples.
    long start = System.nanoTime();
    if (going) {
      console.say(
          "recording "
              + target.pid()
              + " ("
              + target.main()
              + ") for "
              + Durations.format(options.durationNanos())
              + "; Ctrl-C stops early");
      sayIfUncounted(recording.facts(), console);
      try (AttachProgress progress = new AttachProgress(console, options.durationNanos())) {
        while (going && System.nanoTime() - start < options.durationNanos()) {
          progress.show(System.nanoTime() - start, recording.samples());
          going = attachment.follow(reader);
        }
      }
    }
    attachment.finish(reader);
    recording.end();
    attachment.explainEnd(recording.hasBegun(), console::say);
  }

  /** At once, so that the user need not wait out the recording to hear of a slip. */
  private static void sayIfUncounted(Run facts, Console console) {
    String per = "--per " + facts.text(Fact.PER);
    if (facts.has(Fact.PER_FAULT)) {
      console.say(per + " is not counted: " + facts.text(Fact.PER_FAULT));
    } else if (facts.has(Fact.PER) && !facts.has(Fact.PER_CLASS)) {
      console.say(per + " matches no class that is loaded yet; check the class's name");
    }
  }
}
