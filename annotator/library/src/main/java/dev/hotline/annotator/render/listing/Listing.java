package dev.hotline.annotator.render.listing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.stack.Frame;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** One file in opannotate's layout. The source's own bytes pass through unchanged. */
final class Listing {
  private final FileCost file;
  private final Optional<Source> source;
  private final Optional<String> staleness;
  private final Unit unit;
  private final Columns columns;
  private final CountColumns counts;
  private final Map<Integer, Cost> lines;
  private final List<MethodCost> methods;
  private final Optional<JitRemarks> jit;

  Listing(
      Tally tally,
      FileCost file,
      Optional<Source> source,
      Optional<String> staleness,
      boolean inclusive,
      Optional<JitRemarks> jit) {
    this.jit = jit;
    this.staleness = staleness;
    this.file = file;
    this.unit = tally.overview().unit();
    this.counts = new CountColumns(tally.executions(), file);
    this.source = source;
    this.lines = file.lines().stream().collect(toMap(LineCost::line, LineCost::cost));
    this.methods = file.methods().stream().filter(m -> inclusive || m.cost().self() > 0).toList();
    long widestTotal = lines.values().stream().mapToLong(Cost::total).max().orElse(0);
    this.columns =
        new Columns(
            tally.overview(),
            inclusive,
            new Cost(lines.values().stream().mapToLong(Cost::self).max().orElse(0), widestTotal));
  }

  /** The lines of the file's comment block. */
  List<String> totals() {
    List<String> block = new ArrayList<>();
    String path = source.map(Source::location).orElse(file.file().path());
    block.add(file.file().versioned("Total " + unit + " for file : \"" + path + "\""));
    staleness.ifPresent(
        evidence -> {
          block.add("");
          block.add("WARNING: this source has changed since its class was compiled,");
          block.add("so figures may stand beside the wrong text: " + evidence);
        });
    block.add("");
    block.add(columns.figures(file.cost()));
    Cost lineless = lines.get(Frame.NO_LINE);
    if (lineless != null) {
      block.add("");
      block.add("<credited to line zero> " + columns.figures(lineless) + " :");
    }
    if (file.stripped()) {
      block.add("Compiled without line numbers, so only whole methods have figures");
    }
    if (source.isPresent()) {
      file.lines().stream()
          .filter(line -> line.line() > source.get().lineCount())
          .map(
              line ->
                  Words.format(
                      "<line %d, past the end of the file> %s :",
                      line.line(), columns.figures(line.cost())))
          .forEach(block::add);
    }
    return block;
  }

  /** With {@code lineForLine}, a line's remarks are comments at its end, and not lines under it. */
  void writeBody(boolean lineForLine, OutputStream out) throws IOException {
    SortedMap<Integer, List<String>> remarks =
        jit.map(it -> it.in(file.file())).orElse(Collections.emptySortedMap());
    int lineCount = source.map(Source::lineCount).orElse(0);
    Map<Integer, List<MethodCost>> starts = methods.stream().collect(groupingBy(this::startOf));
    byte[] blank = margin(Cost.NONE, Frame.NO_LINE);
    for (int number = 1; number <= lineCount; number++) {
      Source.Line line = source.orElseThrow().line(number);
      Cost cost = lines.get(number);
      out.write(cost == null ? blank : margin(cost, number));
      out.write(line.bytes().getBytes(ISO_8859_1));
      if (starts.containsKey(number)) {
        out.write(comment(starts.get(number)).getBytes(UTF_8));
      }
      if (staleness.isPresent() && (number == 1 || cost != null)) {
        out.write((" /* WARNING: " + Excerpts.STALE + " */").getBytes(UTF_8));
      }
      String end = line.end().isEmpty() ? "\n" : line.end();
      for (String remark : remarks.getOrDefault(number, List.of())) {
        String shown =
            lineForLine
                ? " /* ^ " + Comments.safe(remark.strip()) + " */"
                : end + remarkLine(blank, indentOf(line) + Printable.of(remark));
        out.write(shown.getBytes(UTF_8));
      }
      out.write(end.getBytes(UTF_8));
    }
    for (MethodCost method : starts.getOrDefault(Frame.NO_LINE, List.of())) {
      out.write(blank);
      out.write((comment(List.of(method)) + "\n").getBytes(UTF_8));
    }
    for (Map.Entry<Integer, List<String>> line : remarks.tailMap(lineCount + 1).entrySet()) {
      for (String remark : line.getValue()) {
        String shown = " line " + line.getKey() + ": " + Printable.of(remark);
        out.write((remarkLine(blank, shown) + "\n").getBytes(UTF_8));
      }
    }
  }

  /** It has a caret where a line of the source has its colon. */
  private static String remarkLine(byte[] margin, String text) {
    return " ".repeat(margin.length - 1) + "^" + text;
  }

  private static String indentOf(Source.Line line) {
    return line.bytes().replaceFirst("(?s)[^ \\t].*", "") + "  ";
  }

  private byte[] margin(Cost cost, int line) {
    return (columns.margin(cost) + counts.of(line) + " :").getBytes(UTF_8);
  }

  /** The line that gets a method's total, or none, and then the total follows the source. */
  private int startOf(MethodCost method) {
    return source
        .filter(found -> found.has(method.firstLine()))
        .map(found -> found.declarations().lineOf(method.method(), method.firstLine()))
        .orElse(Frame.NO_LINE);
  }

  private String comment(List<MethodCost> starting) {
    if (starting.size() == 1) {
      MethodCost only = starting.get(0);
      return comment(Words.signature(only.method()) + " ", figures(only));
    }
    return comment(
        starting.stream()
            .map(m -> Words.signature(m.method()) + " " + figures(m) + ", ")
            .collect(joining()),
        columns.figures(Cost.selfOf(starting.stream().map(MethodCost::cost).toList())));
  }

  private String figures(MethodCost method) {
    return columns.figures(method.cost()) + jit.map(it -> it.tiersOf(method)).orElse("");
  }

  private static String comment(String methods, String total) {
    return " /* " + Comments.safe(methods) + "total: " + total + " */";
  }
}
