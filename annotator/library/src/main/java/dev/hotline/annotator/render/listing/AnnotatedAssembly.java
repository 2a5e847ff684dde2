package dev.hotline.annotator.render.listing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.CodeTally.CodeCost;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.stack.Frame;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The hot regions of compiled code in opannotate's layout, with or without their source. */
public final class AnnotatedAssembly {
  private static final int TEXT_WIDTH = 44;
  private static final List<String> LEGEND =
      List.of(
          "After each instruction come its line, and the calls through which it was inlined",
          "A line is marked = if it is exact, ~ if it is inferred, and ? if it is the JVM's");

  private final Overview overview;
  private final CodeTally tally;
  private final Disassembler disassembler;
  private final Optional<SourceFinder> sources;
  private final Set<SourceFile> stale = new HashSet<>();

  /** With {@code sources}, each run of instructions follows its source line. */
  public AnnotatedAssembly(
      CodeTally tally, Disassembler disassembler, Optional<SourceFinder> sources) {
    this.overview = tally.overview();
    this.tally = tally;
    this.disassembler = disassembler;
    this.sources = sources;
  }

  public void write(String commandLine, OutputStream out) throws IOException {
    Comments.writeBlock(Banner.of(overview, commandLine, LEGEND), out);
    for (CodeCost code : tally.codes()) {
      writeCode(code, out);
    }
    Comments.writeBlock(
        List.of(
            "Samples on Java lines in no code above (interpreted, not stored, or left out):",
            new Columns(overview, false, Cost.NONE).figures(tally.unlisted())),
        out);
  }

  private void writeCode(CodeCost code, OutputStream out) throws IOException {
    Columns columns = new Columns(overview, false, new Cost(code.hottest(), 0));
    String blank = columns.margin(Cost.NONE) + " :";
    String name = Comments.safe(Words.signature(code.code().method()));
    print(out, blank);
    print(
        out,
        Words.format(
            "%s%016x <%s>: /* %s total: %s */",
            blank, code.code().address(), name, code.tier(), columns.figures(code.self())));
    SortedMap<Long, Long> left = new TreeMap<>(code.byAddress());
    String separator = "";
    for (List<Line> region : disassembler.regions(code.recording(), code.code(), left.keySet())) {
      out.write(separator.getBytes(UTF_8));
      separator = blank + "  ...\n";
      String place = "";
      for (Line line : region) {
        List<Site> sites = sitesOf(line, code);
        if (sources.isPresent() && !sites.isEmpty() && !place.equals(pathOf(sites))) {
          writeSource(sites.get(0), blank, sources.get(), out);
        }
        place = pathOf(sites);
        Cost cost = new Cost(left.getOrDefault(line.address(), 0L), 0);
        left.remove(line.address());
        print(out, columns.margin(cost) + " :" + textOf(line, place));
      }
    }
    for (long address : left.keySet()) {
      Cost cost = new Cost(left.getOrDefault(address, 0L), 0);
      print(out, Words.format("%s :  %x:  (does not decode)", columns.margin(cost), address));
    }
  }

  private void writeSource(Site site, String blank, SourceFinder finder, OutputStream out)
      throws IOException {
    Optional<Source> source = finder.find(site.file()).filter(found -> found.has(site.line()));
    if (finder.staleness(site.file(), () -> tally.spans().in(site.file())).isPresent()) {
      if (stale.add(site.file())) {
        String name = Comments.safe(site.file().versioned(site.file().name()));
        print(out, blank + " /* WARNING: " + Excerpts.STALE + ", so " + name + " is left out */");
      }
    } else if (source.isPresent()) {
      out.write(blank.getBytes(UTF_8));
      out.write(source.get().line(site.line()).bytes().getBytes(ISO_8859_1));
      out.write('\n');
    }
  }

  private String textOf(Line line, String place) {
    String mark =
        switch (line.placement()) {
          case EXACT -> "=";
          case INFERRED -> "~";
          case JVM -> "?";
        };
    String text = Words.instruction(line);
    String padding = " ".repeat(Math.max(0, TEXT_WIDTH - text.length()));
    return Printable.of(
        "  "
            + Long.toHexString(line.address())
            + ":  "
            + text
            + padding
            + " ; "
            + mark
            + " "
            + place);
  }

  private static String pathOf(List<Site> sites) {
    StringJoiner path = new StringJoiner(" < ");
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      String method = i < sites.size() - 1 ? " (" + site.method().name() + ")" : "";
      path.add(Words.line(site) + method);
    }
    return path.toString();
  }

  /** Innermost first, without the JVM's own glue. */
  private List<Site> sitesOf(Line line, CodeCost code) {
    List<Site> sites = new ArrayList<>();
    line.path().forEach(frame -> sites.addAll(tally.sitesOf(frame, code)));
    sites.removeIf(site -> site.line() == Frame.NO_LINE);
    Collections.reverse(sites);
    return sites;
  }

  private static void print(OutputStream out, String line) throws IOException {
    out.write((line.stripTrailing() + "\n").getBytes(UTF_8));
  }
}
