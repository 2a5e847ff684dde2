package dev.hotline.cli.record;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.Attachment;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.TargetJvm;
import dev.hotline.cli.launch.TargetJvms;
import dev.hotline.cli.launch.WarmUpFilter;
import dev.hotline.cli.view.Emptiness;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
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
    try (Attachment attachment = Attachment.open(target, record.agent(), options.arrival());
        PendingProfile pending = new PendingProfile(output)) {
      try (ProfileWriter out = new ProfileWriter(pending.file(), System.nanoTime())) {
        record(attachment, new WarmUpFilter(out), target, options, console);
      }
      pending.rescue(console::say);
      Path shown = pending.shownAs(record.output());
      pending.keep(true);
      Profile profile = summary.load(shown);
      if (Findings.hasLines(profile)) {
        summary.print(profile, shown);
      } else {
        pending.keep(!pending.replacesEarlier());
        console.say(
            Emptiness.why(
                profile.event(),
                "no Java code was sampled; attach while the program is busy, or for longer",
                Findings.untouched(pending, shown)));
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
    boolean going = true;
    while (going && !recording.hasBegun()) {
      going = attachment.follow(recording);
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
      try (AttachProgress progress = new AttachProgress(console, options.durationNanos())) {
        while (going && System.nanoTime() - start < options.durationNanos()) {
          progress.show(System.nanoTime() - start, recording.samples());
          going = attachment.follow(recording);
        }
      }
    }
    attachment.finish(recording);
    recording.end();
    Findings.explainEnd(attachment, target, recording.hasBegun(), console);
  }
}
