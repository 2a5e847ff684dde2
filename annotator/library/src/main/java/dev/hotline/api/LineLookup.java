package dev.hotline.api;

import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.render.text.EventShares;
import dev.hotline.annotator.render.text.LineExplanation;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.LineTally;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.View;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the line that a user names, and gathers all that is known of it. */
record LineLookup(Analysis analysis) {
  private static final int NAMES_SHOWN = 5;

  /**
   * Explains it in the event that was asked for, or else in the first that has it, and returns that
   * event's analysis.
   */
  static Analysis explain(Analysis asked, String name, int number, Writer out) throws IOException {
    Map<Analysis, EventShares.Row> rows = new LinkedHashMap<>();
    for (Analysis each : asked.family.from(asked)) {
      rows.put(each, new LineLookup(each).rowOf(name, number));
    }
    Analysis shown =
        rows.entrySet().stream()
            .filter(it -> asked.query.event.isEmpty() && it.getValue().line().isPresent())
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(asked);
    shown.requireSamples();
    new LineLookup(shown).explain(name, number, new EventShares(List.copyOf(rows.values())), out);
    return shown;
  }

  private EventShares.Row rowOf(String name, int number) {
    Overview overview = analysis.tallies.charges().overview();
    List<SourceFile> named = filesNamed(name);
    if (named.size() != 1) {
      return new EventShares.Row(overview, Optional.empty(), "");
    }
    Optional<OwnTally.OwnLine> own = ownLine(named.get(0), number);
    return new EventShares.Row(
        overview,
        own.map(OwnTally.OwnLine::cost)
            .or(() -> linesOf(named.get(0)).stream().filter(it -> it.line() == number).findFirst()),
        own.map(it -> CauseWords.of(it, overview.event())).orElse(""));
  }

  private Optional<OwnTally.OwnLine> ownLine(SourceFile file, int number) {
    return analysis.tallies.own().lines().stream()
        .filter(
            it ->
                analysis.query.chargeTo.isEmpty()
                    && it.cost().file().equals(file)
                    && it.cost().line() == number)
        .findFirst();
  }

  private void explain(String name, int number, EventShares shares, Writer out) throws IOException {
    SourceFile file = fileNamed(name);
    Optional<OwnTally.OwnLine> own = ownLine(file, number);
    List<LineCost> sampled = linesOf(file);
    LineCost line =
        own.map(OwnTally.OwnLine::cost)
            .or(() -> sampled.stream().filter(it -> it.line() == number).findFirst())
            .orElseThrow(
                () ->
                    new ExplainedException(
                        "no sample has %s:%s on its stack; give one of its sampled lines: %s"
                            .formatted(
                                file.path(),
                                number,
                                Words.firstOf(
                                    sampled.stream().map(LineCost::line).toList(), NAMES_SHOWN))));
    Charges charges = own.isPresent() ? analysis.tallies.ownCharges() : analysis.tallies.charges();
    List<CallSite> calls =
        Inlining.of(charges.listing(new View(method -> true, file::equals, 0, false)))
            .sites()
            .stream()
            .filter(it -> it.site().line() == number)
            .toList();
    new LineExplanation(
            charges.overview(),
            line,
            LineTally.of(charges, file, number),
            own.flatMap(OwnTally.OwnLine::callee),
            analysis.tallies.calls().callersOf(file, number),
            analysis.tallies.calls().calleesOf(file, number),
            calls)
        .write(
            new Excerpts(analysis.tallies.tally(), analysis.sources),
            analysis.disassembler(),
            shares,
            out);
  }

  private List<LineCost> linesOf(SourceFile file) {
    List<FileCost> costs = analysis.tallies.files().filter(it -> it.file().equals(file)).toList();
    return costs.get(analysis.query.chargeTo.isEmpty() ? 0 : costs.size() - 1).lines();
  }

  /**
   * Takes the end of its recorded path, or a path that ends in that. The user's own file has the
   * first claim.
   */
  private List<SourceFile> filesNamed(String name) {
    String given = "/" + name.replace('\\', '/');
    List<SourceFile> all =
        analysis
            .tallies
            .files()
            .map(FileCost::file)
            .distinct()
            .filter(
                it ->
                    ("/" + it.versioned(it.path())).endsWith(given)
                        || ("/" + it.path()).endsWith(given)
                        || given.endsWith("/" + it.path()))
            .toList();
    List<SourceFile> own =
        all.stream()
            .filter(
                it ->
                    analysis.tallies.own().charged().files().stream()
                        .anyMatch(cost -> cost.file().equals(it)))
            .toList();
    // Of paths that the name ends in, the longest is the one that is meant.
    Optional<String> whole =
        all.stream()
            .map(SourceFile::path)
            .filter(path -> given.endsWith("/" + path) && path.contains("/"))
            .max(comparingInt(String::length));
    return whole.isPresent()
        ? all.stream().filter(it -> it.path().equals(whole.get())).toList()
        : own.size() == 1 ? own : all;
  }

  private SourceFile fileNamed(String name) throws IOException {
    List<SourceFile> found = filesNamed(name);
    if (found.isEmpty()) {
      throw new ExplainedException(
          "no listed sample is in " + name + "; name a file as 'hotline report' does");
    } else if (found.size() > 1) {
      throw new ExplainedException(
          "%s could be %s; give more of its name"
              .formatted(
                  name,
                  Words.firstOf(
                      found.stream().map(it -> it.versioned(it.path())).toList(), NAMES_SHOWN)));
    }
    return found.get(0);
  }
}
