package dev.hotline.annotator.render.listing;

import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.List;

/** The comment block that says how a listing was made. */
final class Banner {
  private Banner() {}

  /** The {@code legend} says how to read this listing's columns, if that needs saying. */
  static List<String> of(Overview overview, String commandLine, List<String> legend) {
    List<String> lines = new ArrayList<>(List.of("Command line: " + commandLine, ""));
    overview.values(Fact.CPU).forEach(cpu -> lines.add("CPU: " + cpu));
    lines.addAll(events(overview));
    lines.addAll(Header.lines(overview));
    if (overview.unit() != Unit.SAMPLES) {
      lines.add("Figures are in " + overview.unit());
    }
    lines.addAll(legend);
    DiagnosticText.lines(overview.diagnostics())
        .forEach(warning -> lines.add("Warning: " + warning));
    return lines;
  }

  /** The events with their counts, as opannotate has them. */
  private static List<String> events(Overview overview) {
    return overview.recordings().stream()
        .map(
            recording ->
                "Counted "
                    + (recording.run().has(Fact.EVENT) ? recording.run().text(Fact.EVENT) : "cpu")
                    + " events"
                    + countOf(recording, overview.event()))
        .distinct()
        .toList();
  }

  private static String countOf(Recording recording, Event event) {
    if (recording.run().has(Fact.EVENT_COUNT)) {
      return ", count "
          + recording.run().text(Fact.EVENT_COUNT)
          + (event.isInBytes() ? " (bytes)" : "");
    }
    return recording.intervalNanos() == 0
        ? ""
        : ", count " + recording.intervalNanos() + " (nanoseconds)";
  }
}
