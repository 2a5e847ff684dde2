package dev.hotline.api;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.html.HtmlReport;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LambdaNames;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.TimedStacks;
import dev.hotline.annotator.tally.TimelineTally;
import dev.hotline.annotator.tally.View;
import dev.hotline.api.Report.Option;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;

/** Makes the tallies of the HTML page, which shows nearly all of them, and has it written. */
record PageRendering(Analysis analysis, Report report, Forcing forcing, int events) {
  /** Writes a page of every event that has samples, and returns the warnings on the first. */
  static List<Diagnostic> write(Analysis first, Report report, Forcing forcing, OutputStream out)
      throws IOException {
    List<Analysis> all = first.family.from(first).stream().filter(Analysis::hasSamples).toList();
    List<HtmlReport> shown = new ArrayList<>();
    for (Analysis each : all) {
      Forcing its = shown.isEmpty() ? forcing : Forcing.NONE;
      shown.add(new PageRendering(each, report, its, all.size()).render());
    }
    HtmlReport.write(shown, report.commandLine(), out);
    return shown.get(0).diagnostics();
  }

  private HtmlReport render() throws IOException {
    Charges charges = analysis.tallies.charges();
    Tally tally = analysis.tallies.tally();
    // This view lists the same files, and asks the source finder nothing, so any thread may use it.
    // It has no threshold: a listed line has its code, however small that code's share.
    Set<SourceFile> files = analysis.tallies.files().map(FileCost::file).collect(toSet());
    Charges listed = charges.listing(new View(charges.view().methods(), files::contains, 0, false));
    Charges blaming = analysis.tallies.ownCharges();
    OwnFrames frames = analysis.tallies.ownFrames();
    Query query = analysis.query;
    // Nothing below needs it so soon, and it takes long.
    ForkJoinTask<Inlining> inlining = ForkJoinTask.adapt(() -> Inlining.of(listed)).fork();
    HtmlReport page =
        new HtmlReport(
            new HtmlReport.Tallies(
                tally,
                analysis.tallies.own(),
                new LambdaNames(charges),
                TimelineTally.of(analysis.profile.timeline()),
                () -> TimedStacks.of(charges, blaming, frames, HtmlReport.MOST_FRAMES / events),
                new CodeTally(listed),
                inlining::join,
                forcing),
            new HtmlReport.Input(analysis.name, query.fromNanos, query.toNanos, events),
            analysis.disassembler(),
            analysis.decodedSources);
    List<Diagnostic> more =
        new ArrayList<>(report.has(Option.INLINING) ? inlining.join().notes() : List.of());
    more.addAll(Rendering.ifNone(List.copyOf(files), "source file"));
    page.warn(more);
    return page;
  }
}
