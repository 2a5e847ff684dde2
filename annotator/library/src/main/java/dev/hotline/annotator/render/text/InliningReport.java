package dev.hotline.annotator.render.text;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Deoptimized;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.render.CallWords;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The calls that differ between runs, those that were not inlined, and the methods by tier. */
public final class InliningReport {
  private static final double LEAST_PERCENT = 0.1;
  private static final int CALLS = 20;
  private static final int LINES = 10;
  private static final int METHODS = 20;

  private final Tally tally;
  private final Inlining inlining;
  private final Overview overview;
  private final Excerpts excerpts;

  public InliningReport(Tally tally, Inlining inlining, SourceFinder sources) {
    this.tally = tally;
    this.inlining = inlining;
    this.overview = tally.overview();
    this.excerpts = new Excerpts(tally, sources);
  }

  public static String differencesHeading(Inlining inlining) {
    return (inlining.disagreements().isEmpty()
            ? "No hot call site differs"
            : "Call sites that differ")
        + " between the "
        + inlining.runs().size()
        + " runs";
  }

  public void write(Appendable out) throws IOException {
    for (String line : Header.lines(overview)) {
      out.append(line).append('\n');
    }
    for (String note : DiagnosticText.lines(inlining.notes())) {
      out.append("Not known: ").append(note).append('\n');
    }
    if (inlining.runs().size() > 1) {
      writeDifferences(out);
    }
    writeCalls(out);
    writeDeoptimized(out);
    writeTiers(out);
  }

  private void writeDifferences(Appendable out) throws IOException {
    out.append('\n').append(differencesHeading(inlining)).append('\n');
    for (Disagreement differs : inlining.disagreements()) {
      writeLine("  " + sourceOf(differs.site().site()), out);
      writeLine("    " + CallWords.headline(differs), out);
      for (String run : CallWords.runs(differs, inlining)) {
        writeLine("      " + run, out);
      }
    }
  }

  private void writeCalls(Appendable out) throws IOException {
    List<CallSite> calls =
        inlining.notInlined().stream()
            .filter(site -> overview.percent(site.called()) >= LEAST_PERCENT)
            .toList();
    if (calls.isEmpty()) {
      out.append(
          "\nNo call that compiled code made is known to have " + LEAST_PERCENT + "% or more\n");
      return;
    }
    TextTable table = new TextTable(3, "total", "%", "self", "call");
    for (CallSite site : calls.stream().limit(CALLS).toList()) {
      table.add(
          overview.amount(site.called()),
          Words.percent(overview.percent(site.called())),
          Words.percent(overview.percent(site.calledSelf())),
          sourceOf(site.site()));
      CallSite.Left left = site.hottestLeft().orElseThrow();
      table.add("", "", "", "  " + CallWords.what(left.decision(), left.call()));
      String why = CallWords.why(left.call());
      if (!why.isEmpty()) {
        table.add("", "", "", "  " + why);
      }
    }
    table.write(out.append(Words.heading("Calls that were not inlined", CALLS, calls.size())));
  }

  private void writeDeoptimized(Appendable out) throws IOException {
    List<Deoptimized> lines = inlining.deoptimized();
    TextTable table = new TextTable(1, "times", "line");
    for (Deoptimized line : lines.stream().limit(LINES).toList()) {
      table.add(line.count(), sourceOf(line.site()));
      CallWords.causes(line).forEach(cause -> table.add("", "  " + cause));
    }
    if (!lines.isEmpty()) {
      table.write(
          out.append(Words.heading("Lines that deoptimized repeatedly", LINES, lines.size())));
    }
  }

  private void writeTiers(Appendable out) throws IOException {
    List<MethodCost> methods = tally.methods().stream().filter(m -> m.cost().self() > 0).toList();
    List<MethodCost> shown = methods.stream().limit(METHODS).toList();
    List<Tier> tiers =
        Arrays.stream(Tier.values())
            .filter(tier -> shown.stream().anyMatch(m -> inlining.tiersOf(m).containsKey(tier)))
            .toList();
    List<String> headings = new ArrayList<>(List.of("self", "%"));
    tiers.forEach(tier -> headings.add(tier.toString()));
    headings.add("method");
    TextTable table = new TextTable(headings.size() - 1, headings.toArray(String[]::new));
    for (MethodCost method : shown) {
      long self = method.cost().self();
      Map<Tier, Long> split = inlining.tiersOf(method);
      List<String> row =
          new ArrayList<>(List.of(overview.amount(self), Words.percent(overview.percent(self))));
      tiers.forEach(tier -> row.add(overview.amount(split.getOrDefault(tier, 0L))));
      row.add(method.file().versioned(Words.signature(method.method())));
      table.add(row.toArray());
    }
    table.write(out.append(Words.heading("Hottest methods by tier", METHODS, methods.size())));
  }

  private String sourceOf(Site site) {
    LineCost line = LineCost.unsampled(site);
    return Words.line(site) + "  " + excerpts.of(line);
  }

  private static void writeLine(String line, Appendable out) throws IOException {
    out.append(Printable.of(line)).append('\n');
  }
}
