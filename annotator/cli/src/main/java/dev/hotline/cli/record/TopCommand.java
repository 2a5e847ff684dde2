package dev.hotline.cli.record;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.RecordOption;
import dev.hotline.api.LiveProfile;
import dev.hotline.api.Query;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.command.WarningList;
import dev.hotline.cli.launch.Attachment;
import dev.hotline.cli.launch.TargetJvms;
import dev.hotline.cli.system.TargetJvm;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.format.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.concurrent.TimeUnit;
import org.apache.commons.cli.Options;

public final class TopCommand implements Command {
  private static final long REDRAW_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final Duration SPAN = Duration.ofSeconds(3);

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
    return TargetOptions.addTo(options, "never")
        .addOption(ViewOptions.searchDirs())
        .addOption(ViewOptions.own())
        .addOption(WarningList.option());
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    AgentOptions agent = RecordOptions.of(arguments).agent();
    if (agent.events().get(0) == Event.LIVE) {
      throw new UsageException(
          "live objects are known only when a recording ends; use 'hotline attach --event live'");
    }
    TargetOptions options = TargetOptions.of(arguments, Long.MAX_VALUE);
    Query query =
        ViewOptions.queryOfRecording(arguments, console).progress((work, done, total) -> {});

    TargetJvm target = TargetJvms.find(options.pidOrName());
    for (long left = options.durationNanos(); ; ) {
      try (Attachment attachment =
              Attachment.open(target, agent, options.arrival(), console.environment());
          LiveProfile live = new LiveProfile(attachment.profile(), query, SPAN)) {
        TopScreen screen = new TopScreen(target.pid() + " " + target.main(), arguments, console);
        long drawn = 0;
        while (attachment.follow(live::catchUp)
            && drawn < left
            && attachment.profile().size() < MAX_BYTES) {
          if (live.elapsed().toNanos() >= Math.min(left, drawn + REDRAW_NANOS)) {
            drawn = live.elapsed().toNanos();
            screen.draw(live.latest().orFirstWithLines());
          }
        }
        boolean full = attachment.profile().size() >= MAX_BYTES;
        attachment.finish(live::catchUp);
        attachment.explainEnd(!live.elapsed().isZero(), console::say);
        left -= live.elapsed().toNanos();
        if (!full || left <= 0 || attachment.isInterrupted() || attachment.hasExited()) {
          return attachment.hasFailed() ? FAILURE : SUCCESS;
        }
      }
    }
  }
}
