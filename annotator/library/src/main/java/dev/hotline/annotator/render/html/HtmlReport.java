package dev.hotline.annotator.render.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.text.ForcedText;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.FlameTally;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.TimelineTally;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One page that holds all that it shows, so that it works offline and can be mailed. */
public final class HtmlReport {
  /** More boxes than this would be too narrow to see, even after some zooming. */
  public static final int MOST_BOXES = 100_000;

  // Together with the script and the style, 10 MB.
  private static final long ROOM_FOR_PARTS = 9_700_000;
  private static final long LEAST_ROOM_FOR_SOURCES = 2_000_000;

  private final Assets assets = Assets.load();
  private final List<String> header;
  private final List<Part> parts = new ArrayList<>();
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final StringBuilder forced = new StringBuilder();
  private final StringBuilder text = new StringBuilder();

  /** The sums of one profile under one view. The inlining is asked for last. */
  public record Tallies(
      Tally tally,
      OwnTally own,
      CallTally calls,
      FlameTally flame,
      TimelineTally timeline,
      CodeTally code,
      Supplier<Inlining> inlining,
      Forcing forcing) {}

  /**
   * What the template is filled with.
   *
   * @param text the text report, for a reader that runs no script, such as a mail program's preview
   */
  record Page(
      String title,
      List<String> facts,
      List<String> warnings,
      String commandLine,
      String forced,
      String text,
      List<Part> parts,
      Assets assets) {}

  /** The {@code sources} have to be in UTF-8. */
  public HtmlReport(Tallies tallies, Disassembler disassembler, SourceFinder sources)
      throws IOException {
    Tally tally = tallies.tally();
    FileIds ids = new FileIds(tally.files());
    this.header = Header.lines(tally.overview());
    new TextReport(tally, tallies.own(), sources).write(text);
    new ForcedText(tallies.forcing()).write(forced);
    parts.add(Part.of("index", new IndexPart(tally, sources, ids).index(tallies.timeline())));
    parts.add(Part.of("calls", CallsPart.of(tally.lines(), tallies.calls(), ids)));
    parts.add(Part.of("flame", FlamePart.of(tallies.flame(), ids)));
    parts.add(Part.of("code", new CodePart(tallies.code(), disassembler, ids).code()));
    parts.add(Part.of("inlining", InliningPart.of(tallies.inlining().get(), ids)));
    long room = ROOM_FOR_PARTS;
    for (Part part : parts) {
      room -= part.packed().length();
    }
    SourceParts texts =
        SourceParts.of(tally.files(), sources, ids, Math.max(room, LEAST_ROOM_FOR_SOURCES));
    parts.addAll(texts.parts());
    warnings.addAll(tallies.forcing().diagnostics());
    warnings.addAll(tally.overview().diagnostics());
    warnings.addAll(sources.diagnostics());
    texts.diagnostic().ifPresent(warnings::add);
  }

  /** Those of the profile, of its sources and of the page. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(warnings);
  }

  /** Writes the page, which shows {@code moreWarnings} after its own. */
  public void write(String commandLine, List<Diagnostic> moreWarnings, OutputStream out)
      throws IOException {
    List<Diagnostic> all = new ArrayList<>(warnings);
    all.addAll(moreWarnings);
    Page page =
        new Page(
            header.get(0),
            header.subList(1, header.size()),
            DiagnosticText.lines(all).stream().map(Printable::of).toList(),
            Printable.of(commandLine),
            forced.toString().strip(),
            text.toString(),
            parts,
            assets);
    out.write(Mustache.compiler().compile(Assets.read("page.html")).execute(page).getBytes(UTF_8));
  }
}
