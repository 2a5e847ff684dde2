package dev.hotline.cli.record;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.annotator.attribution.Corrections;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.read.RecentSamples;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.launch.Attachment;
import dev.hotline.cli.launch.TargetJvm;
import dev.hotline.cli.launch.TargetJvms;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.EnumSet;
import java.util.concurrent.TimeUnit;
import org.apache.commons.cli.Options;

public final class TopCommand implements Command {
  private static final long REDRAW_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long SPAN_NANOS = TimeUnit.SECONDS.toNanos(3);

  // The profile in the target's /tmp only grows, so past this a new recording takes over.
  private static final long MAX_BYTES = 128 << 20;

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "top",
        TargetOptions.OPERAND,
        "Show the hottest lines of a running JVM, live.",
        "top app.jar");
  }

  @Override
  public Options options() {
    Options options =
        RecordOptions.addTo(
            new Options(),
            EnumSet.of(RecordOption.INTERVAL, RecordOption.ENGINE, RecordOption.EVENT));
    return TargetOptions.addTo(options, "never").addOption(ViewOptions.searchDirs());
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    AgentOptions agent = RecordOptions.of(arguments).agent();
    TargetOptions options = TargetOptions.of(arguments, Long.MAX_VALUE);
    ViewOptions view = new ViewOptions(arguments, console);
    Event event = ViewOptions.eventOf(arguments).orElse(Event.CPU);
    TargetJvm target = TargetJvms.find(options.pidOrName());
    for (long left = options.durationNanos(); ; ) {
      try (Attachment attachment = Attachment.open(target, agent, options.arrival());
          TopScreen screen = new TopScreen(target.pid() + " " + target.main(), view, console)) {
        RecentSamples recent = new RecentSamples(event, SPAN_NANOS);
        long drawn = 0;
        while (attachment.follow(recent) && drawn < left && attachment.bytes() < MAX_BYTES) {
          if (recent.elapsedNanos() >= Math.min(left, drawn + REDRAW_NANOS)) {
            drawn = recent.elapsedNanos();
            screen.draw(Corrections.apply(recent.profile(), Progress.NONE));
          }
        }
        boolean full = attachment.bytes() >= MAX_BYTES;
        attachment.finish(recent);
        Findings.explainEnd(attachment, target, recent.elapsedNanos() > 0, console);
        left -= recent.elapsedNanos();
        if (!full || left <= 0 || attachment.isInterrupted() || attachment.hasExited()) {
          return attachment.hasFailed() ? FAILURE : SUCCESS;
        }
      }
    }
  }
}
