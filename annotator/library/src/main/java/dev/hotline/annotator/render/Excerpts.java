package dev.hotline.annotator.render;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.stack.Frame;

/** What stands for a line in a list: its source, or else its method and why. */
public final class Excerpts {
  public static final String STALE = "the source has changed";

  private static final int MOST_CHARS = 100;

  private final Tally tally;
  private final SourceFinder sources;

  public Excerpts(Tally tally, SourceFinder sources) {
    this.tally = tally;
    this.sources = sources;
  }

  public boolean isStale(SourceFile file) {
    return sources.staleness(file, () -> tally.spans().in(file)).isPresent();
  }

  public String of(LineCost line) {
    String in = "in " + line.method().qualifiedName();
    if (line.line() == Frame.NO_LINE) {
      return "(no line number, " + in + ")";
    }
    String text =
        sources.find(line.file()).map(source -> source.text(line.line())).orElse("").strip();
    if (isStale(line.file())) {
      return "(" + STALE + ", " + in + ")";
    }
    if (text.isEmpty()) {
      return "(" + in + ")";
    }
    return text.codePointCount(0, text.length()) > MOST_CHARS
        ? text.substring(0, text.offsetByCodePoints(0, MOST_CHARS - 3)) + "..."
        : text;
  }
}
