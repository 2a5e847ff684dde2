package dev.hotline.annotator.render.text;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The user's own lines, and then the hottest of the others, in the two forms that IDEs and editors
 * turn into links.
 */
public final class LinkedLines {
  private final Tally tally;
  private final SourceFinder sources;
  private final Excerpts excerpts;
  private final List<LineCost> lines;

  public LinkedLines(Tally tally, OwnTally own, SourceFinder sources, int most) {
    this.tally = tally;
    this.sources = sources;
    this.excerpts = new Excerpts(tally, sources);
    List<LineCost> first = own.hottestLines(most).stream().map(OwnTally.OwnLine::cost).toList();
    Stream<LineCost> others =
        tally.hottestLines(most).stream()
            .filter(line -> first.isEmpty() || !own.code().has(line.method()));
    this.lines = Stream.concat(first.stream(), others).limit(most).toList();
  }

  /** As a compiler's messages. A line with no file to open is worded so that nothing links it. */
  public void writeQuickfix(Appendable out) throws IOException {
    for (LineCost line : lines) {
      String what = share(line) + " " + line.file().versioned(line.method().qualifiedName());
      Optional<Source> source = sources.find(line.file());
      Optional<Path> file = source.flatMap(Source::file);
      String text;
      if (line.line() == Frame.NO_LINE) {
        text = what + " (no line number)";
      } else if (file.isEmpty()) {
        String where = source.map(Source::location).orElse(line.file().path());
        text = what + " (line " + line.line() + " of " + where + ")";
      } else {
        String stale = excerpts.isStale(line.file()) ? " (" + Excerpts.STALE + ")" : "";
        text = file.get().toAbsolutePath() + ":" + line.line() + ": info: " + what + stale;
      }
      out.append(Printable.of(text)).append('\n');
    }
  }

  /** As a stack trace's frames. NetBeans links only a whole line, so the figures stand above. */
  public void writeStack(Appendable out) throws IOException {
    for (LineCost line : lines) {
      String figures =
          Words.format("%6s  %s", share(line), line.file().versioned(excerpts.of(line)));
      out.append(Printable.of(figures)).append('\n');
      if (line.line() != Frame.NO_LINE) {
        writeFrame(line.method(), line, out);
        if (misleadsNetBeans(line.method(), line.file())) {
          writeFrame(new Method(classNamedAs(line.file()), "_", ""), line, out);
        }
      }
    }
  }

  private static void writeFrame(Method method, LineCost line, Appendable out) throws IOException {
    String frame = method.qualifiedName() + "(" + line.file().name() + ":" + line.line() + ")";
    out.append("\tat ").append(Printable.of(frame)).append('\n');
  }

  /**
   * NetBeans takes all before the last mention of the file's name for the package, which fails for
   * {@code Sort.quickSort} and for a second class in a file.
   */
  private static boolean misleadsNetBeans(Method method, SourceFile file) {
    String bareName = file.name().replaceFirst("\\.java$", "");
    return file.name().endsWith(".java")
        && method.qualifiedName().lastIndexOf(bareName) != file.path().lastIndexOf('/') + 1;
  }

  private static String classNamedAs(SourceFile file) {
    return file.path().replaceFirst("\\.java$", "").replace('/', '.');
  }

  /** An editor's list has no heading to say which of several events a line is of. */
  private String share(LineCost line) {
    Overview overview = tally.overview();
    return Words.percent(overview.percent(line.cost().self()))
        + (Header.otherEvents(overview).isEmpty() ? "" : " of " + overview.event());
  }
}
