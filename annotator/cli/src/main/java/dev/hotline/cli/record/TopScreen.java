package dev.hotline.cli.record;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.view.ViewOptions;
import dev.hotline.format.Event;
import dev.hotline.util.Durations;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Shows one profile after another: in place on a terminal, and otherwise as blocks. */
final class TopScreen implements Closeable {
  private static final String HOME_AND_CLEAR = "\033[H\033[J";
  private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");

  private final String title;
  private final ViewOptions view;
  private final Console console;
  private final boolean terminal;

  // Kept, since looking for the sources may take longer than a redraw.
  private @Nullable SourceFinder finder;

  TopScreen(String title, ViewOptions view, Console console) {
    this.title = title;
    this.view = view;
    this.console = console;
    this.terminal = StandardStream.OUT.isTerminal(console);
  }

  void draw(Profile profile) throws IOException {
    SourceFinder sources = finder == null ? view.sources(profile) : finder;
    finder = sources;
    Tally tally = Tally.of(profile, view.view(sources));
    StringBuilder block = new StringBuilder(terminal ? HOME_AND_CLEAR : "");
    block.append(Words.printable(title));
    if (profile.event() != Event.CPU) {
      block.append(", ").append(profile.event().measure());
    }
    block.append(", the last ").append(Durations.format(tally.overview().elapsedNanos()));
    block
        .append(" before ")
        .append(LocalTime.now(ZoneId.systemDefault()).format(CLOCK))
        .append('\n');
    if (Findings.hasLines(profile)) {
      new TextReport(tally, sources).writeSummary(block);
      for (String warning : tally.overview().warnings()) {
        // However long it runs, a screen has only the last few seconds.
        String fitted =
            warning.replace("run for longer", "record for longer with 'hotline attach'");
        block.append("warning: ").append(Words.printable(fitted)).append('\n');
      }
    } else {
      block.append(
          switch (profile.event()) {
            case CPU, WALL -> "No Java code is running.\n";
            case ALLOC -> "No allocation was sampled.\n";
            case LOCK -> "No wait for a lock has ended.\n";
          });
    }
    console.print(out -> out.append(block).append(terminal ? "" : "\n"));
  }

  @Override
  public void close() throws IOException {
    if (finder != null) {
      finder.close();
    }
  }
}
