package dev.hotline.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.api.Analysis;
import dev.hotline.api.Emptiness;
import dev.hotline.api.Report;
import dev.hotline.api.Warning;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.StandardStream;
import dev.hotline.cli.command.WarningList;
import dev.hotline.cli.system.Terminal;
import dev.hotline.format.Event;
import dev.hotline.util.Durations;
import dev.hotline.util.Printable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Shows one profile after another: in place where the terminal can, and otherwise as blocks. */
record TopScreen(String title, Arguments arguments, Console console) {
  private static final String HOME_AND_CLEAR = "\033[H\033[J";
  private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");

  void draw(Analysis analysis) throws IOException {
    boolean terminal = StandardStream.OUT.terminal(console) == Terminal.ANSI;
    Event event = Event.named(analysis.event()).orElseThrow();
    StringBuilder block = new StringBuilder(terminal ? HOME_AND_CLEAR : "");
    block
        .append(Printable.of(title))
        .append(event == Event.CPU || analysis.events().size() > 1 ? "" : ", " + event.measure());
    block.append(", the last ").append(Durations.format(analysis.elapsed().toNanos()));
    block
        .append(" before ")
        .append(LocalTime.now(ZoneId.systemDefault()).format(CLOCK))
        .append('\n');
    if (analysis.is(Emptiness.NO_LINES)) {
      block.append(
          switch (event) {
            case CPU, WALL -> "No Java code is running.\n";
            case ALLOC, LIVE -> "No allocation was sampled.\n";
            case LOCK -> "No wait for a lock has ended.\n";
          });
    } else {
      ByteArrayOutputStream table = new ByteArrayOutputStream();
      List<Warning> warnings = analysis.write(Report.of(Report.Format.TABLE), table).warnings();
      block.append(table.toString(UTF_8));
      WarningList.linesOf(warnings, arguments)
          .forEach(it -> block.append(Printable.of(it)).append('\n'));
    }
    console.print(out -> out.append(block).append(terminal ? "" : "\n"));
  }
}
