package dev.hotline.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.hotline.annotator.check.WarmUp;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.render.export.CollapsedExport;
import dev.hotline.annotator.render.export.FlameGraphExport;
import dev.hotline.annotator.render.export.PprofExport;
import dev.hotline.annotator.render.json.JsonReport;
import dev.hotline.annotator.render.listing.AnnotatedAssembly;
import dev.hotline.annotator.render.listing.AnnotatedSource;
import dev.hotline.annotator.render.text.ForcedText;
import dev.hotline.annotator.render.text.InliningReport;
import dev.hotline.annotator.render.text.LinkedLines;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.tally.ChargedStacks;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.StackTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.api.Report.Format;
import dev.hotline.api.Report.Option;
import dev.hotline.util.ExplainedException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The last two stages: makes the tallies that a report needs, and gives them to its renderer. */
final class Rendering {
  private final Analysis analysis;
  private final Report report;
  private final List<Diagnostic> found = new ArrayList<>();
  private final List<Rendering> ofOtherEvents = new ArrayList<>();

  Rendering(Analysis analysis, Report report) throws IOException {
    if (report.needsCode() && analysis.query.linesOnly) {
      throw new IllegalArgumentException("this report needs the code that linesOnly has dropped");
    }
    analysis.requireSamples();
    this.analysis = analysis;
    this.report = report;
  }

  Report.Written written(int files) {
    if (analysis.isLive) {
      found.replaceAll(it -> it.kind() == DiagnosticKind.FEW_SAMPLES ? it.with("live", true) : it);
    }
    List<Warning> warnings =
        new ArrayList<>(
            analysis.warningsOf(
                found, report.format() == Format.SOURCE || report.format() == Format.ASSEMBLY));
    Set<String> said = warnings.stream().map(Warning::message).collect(toCollection(HashSet::new));
    for (Rendering other : ofOtherEvents) {
      // A few lines need few samples, and have their errors beside them.
      other.found.removeIf(it -> it.kind() == DiagnosticKind.FEW_SAMPLES);
      // The first event has said this of the same code.
      if (found.stream().anyMatch(it -> it.kind() == DiagnosticKind.COARSE_CODE)) {
        other.found.removeIf(it -> it.kind() == DiagnosticKind.COARSE_CODE);
      }
      other.written(0).warnings().stream()
          .filter(it -> said.add(it.message()))
          .forEach(it -> warnings.add(it.about(other.analysis.event())));
    }
    return new Report.Written(List.copyOf(warnings), files);
  }

  /** Returns the number of files. */
  int writeTo(Path target) throws IOException {
    if (report.format() != Format.SOURCE) {
      OutputFile.export(target, report.format() == Format.HTML ? "--html" : "-o", this::writeTo);
      return 1;
    }
    AnnotatedSource listings = listings();
    listings.writeInto(target);
    noteShown(analysis.tallies.tally().overview(), listings.files(), "source file");
    return listings.files().size();
  }

  void writeTo(OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    switch (report.format()) {
      case TEXT, JSON, QUICKFIX, STACK, TABLE -> writeLines(text);
      case SOURCE -> {
        AnnotatedSource listings = listings();
        listings.write(out);
        noteShown(analysis.tallies.tally().overview(), listings.files(), "source file");
      }
      case ASSEMBLY -> writeAssembly(out);
      case HTML -> found.addAll(PageRendering.write(analysis, report, forcing(), out));
      case COLLAPSED, FLAMEGRAPH, PPROF -> export(out, text);
      case MARKDOWN -> throw new IllegalArgumentException("only a diff has the format MARKDOWN");
      case NONE -> found.addAll(forcing().diagnostics());
    }
    text.flush();
  }

  private Forcing forcing() {
    return analysis.profile.recordings().stream().anyMatch(Forcing::concerns)
        ? Forcing.of(analysis.tallies.charges())
        : Forcing.NONE;
  }

  private Optional<Inlining> inlining(Charges charges) {
    return report.has(Option.INLINING) ? Optional.of(Inlining.of(charges)) : Optional.empty();
  }

  private void writeLines(Writer out) throws IOException {
    Tally tally = analysis.tallies.tally();
    Forcing forcing = forcing();
    TextReport text = new TextReport(tally, analysis.tallies.leading(), analysis.sources);
    if (report.format() == Format.JSON) {
      JsonReport.write(
          tally, analysis.tallies.own(), inlining(analysis.tallies.charges()), forcing, out);
    } else if (analysis.family.events.size() > 1
        && (report.has(Option.SUMMARY) || report.format() == Format.TABLE)) {
      writeEachEvent(text, out);
      if (report.has(Option.SUMMARY)) {
        endSummary(text, forcing, out);
      }
    } else if (report.has(Option.SUMMARY)) {
      text.writeSampling(out);
      writeHottest(text, TextReport.SUMMARY_LINES, out);
      endSummary(text, forcing, out);
    } else if (report.format() == Format.TEXT) {
      writeText(text, out);
      new ForcedText(forcing).write(out);
    } else {
      writeHottest(text, TextReport.REPORT_LINES, out);
    }
    found.addAll(forcing.diagnostics());
    found.addAll(tally.overview().diagnostics());
    found.addAll(analysis.sources.diagnostics());
  }

  private void endSummary(TextReport text, Forcing forcing, Writer out) throws IOException {
    text.writeRuns(out);
    new ForcedText(forcing).writeSummary(out);
    WarmUp.check(analysis.profile).ifPresent(found::add);
  }

  private void writeEachEvent(TextReport first, Writer out) throws IOException {
    first.writePreface(out);
    for (Analysis each : analysis.family.from(analysis)) {
      if (each.profile.event() == analysis.profile.event()) {
        writeFew(true, out);
      } else if (each.hasSamples()) {
        Rendering other = new Rendering(each, report);
        other.writeFew(false, out);
        other.found.addAll(each.tallies.tally().overview().diagnostics());
        other.found.addAll(each.sources.diagnostics());
        ofOtherEvents.add(other);
      } else {
        out.append("\n" + each.event() + ": no samples\n");
      }
    }
  }

  private void writeFew(boolean isFirst, Writer out) throws IOException {
    TextReport text =
        new TextReport(analysis.tallies.tally(), analysis.tallies.leading(), analysis.sources);
    text.writeEvent(out);
    if (report.format() == Format.QUICKFIX || report.format() == Format.STACK) {
      writeHottest(text, TextReport.FEW_LINES, out);
    } else {
      text.writeFew(isFirst, out);
    }
  }

  private void writeText(TextReport text, Writer out) throws IOException {
    Optional<Inlining> inlining = inlining(analysis.tallies.charges());
    if (inlining.isPresent()) {
      new InliningReport(analysis.tallies.tally(), inlining.get(), analysis.sources).write(out);
    } else {
      text.write(out);
    }
  }

  private void writeHottest(TextReport text, int links, Writer out) throws IOException {
    LinkedLines lines =
        new LinkedLines(
            analysis.tallies.tally(), analysis.tallies.leading(), analysis.sources, links);
    switch (report.format()) {
      case QUICKFIX -> lines.writeQuickfix(out);
      case STACK -> lines.writeStack(out);
      default -> text.writeSummary(out);
    }
  }

  private AnnotatedSource listings() {
    // An own file may reach the threshold only with its library time.
    Optional<Inlining> inlining =
        inlining(
            analysis
                .tallies
                .charges()
                .listing(analysis.tallies.charges().view().withoutThreshold()));
    inlining.ifPresent(it -> found.addAll(it.notes()));
    return new AnnotatedSource(
        analysis.tallies.tally(),
        // The user may have chosen whom to charge.
        analysis.query.chargeTo.isEmpty() ? Optional.of(analysis.tallies.own()) : Optional.empty(),
        analysis.sources,
        analysis.query.inclusive,
        inlining,
        report.commandLine());
  }

  private void writeAssembly(OutputStream out) throws IOException {
    Profile profile = analysis.profile;
    if (!profile.event().isTimed()) {
      throw new ExplainedException(
          profile.event() + " samples have no machine address; use --source");
    } else if (profile.recordings().stream().noneMatch(Recording::hasReadableCode)) {
      throw new ExplainedException(
          "the profile holds no machine code that can be read; 'hotline report' says why, and --source needs none");
    }
    CodeTally tally = new CodeTally(analysis.tallies.charges());
    new AnnotatedAssembly(
            tally,
            analysis.disassembler(),
            Optional.of(analysis.sources).filter(it -> report.has(Option.WITH_SOURCE)))
        .write(report.commandLine(), out);
    noteShown(tally.overview(), tally.codes(), "compiled code");
  }

  private void noteShown(Overview overview, List<?> shown, String what) {
    found.addAll(overview.diagnostics());
    found.addAll(analysis.sources.diagnostics());
    found.addAll(ifNone(shown, what));
  }

  static List<Diagnostic> ifNone(List<?> shown, String what) {
    return shown.isEmpty()
        ? List.of(Diagnostic.of(DiagnosticKind.NOTHING_SHOWN).with("what", what))
        : List.of();
  }

  private void export(OutputStream out, Writer text) throws IOException {
    Charges charges = analysis.tallies.charges();
    boolean lines = report.has(Option.LINES);
    switch (report.format()) {
      case PPROF ->
          new PprofExport(new ChargedStacks(charges), analysis.sources, analysis.query.directory)
              .write(out);
      case FLAMEGRAPH -> FlameGraphExport.write(new StackTally(charges, lines, true), text);
      default -> CollapsedExport.write(new StackTally(charges, lines, false), text);
    }
    found.addAll(charges.overview().diagnostics());
    // An export shows no source, and so misses none.
    analysis.sources.diagnostics().stream()
        .filter(it -> it.kind() != DiagnosticKind.NO_SOURCE)
        .forEach(found::add);
  }
}
