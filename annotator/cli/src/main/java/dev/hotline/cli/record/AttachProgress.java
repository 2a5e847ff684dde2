package dev.hotline.cli.record;

import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.system.Terminal;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar with the time and the samples, on a terminal. A log is spared it. */
final class AttachProgress implements AutoCloseable {
  private static final int REDRAW_MILLIS = 200;
  private static final int MILLIS_PER_SECOND = 1000;

  private final Console console;
  private final Terminal terminal;
  private final @Nullable ProgressBar bar;

  AttachProgress(Console console, long durationNanos) {
    this.console = console;
    this.terminal = StandardStream.ERR.terminal(console);
    this.bar =
        terminal.redrawsLine()
            ? new ProgressBarBuilder()
                .setInitialMax(Math.max(1, TimeUnit.NANOSECONDS.toMillis(durationNanos)))
                .setUnit("s", MILLIS_PER_SECOND)
                .setStyle(ProgressBarStyle.ASCII)
                .hideEta()
                .continuousUpdate()
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, Terminal.WIDTH))
                .build()
            : null;
  }

  private void draw(String line) {
    console.err().print(terminal.replacing(line));
    console.err().flush();
  }

  void show(long nanos, long samples) {
    if (bar != null) {
      bar.stepTo(Math.min(bar.getMax(), TimeUnit.NANOSECONDS.toMillis(nanos)));
      bar.setExtraMessage(samples + " samples");
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      draw("");
    }
  }
}
