package dev.hotline.annotator.diff;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.match.Program;
import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.diff.stats.CostPair;
import dev.hotline.annotator.diff.stats.Drift;
import dev.hotline.annotator.diff.stats.Significance;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.View;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two profiles. The view's filters choose what is listed only after all has been judged,
 * so a row has the same verdict under every filter.
 */
public final class Differ {
  private final Costs before;
  private final Costs after;
  private final View view;
  private final Scale scale;
  private final NoiseModel noise;
  private final Drift drift;
  private final Edits edits;

  private record Costs(Input input, RunCosts rows, ByRun total) {
    static Costs of(Input input, Scale scale) {
      RunCosts rows =
          RunCosts.of(input.charges(), input.runs(), it -> scale.of(input.profile(), it));
      ByRun total = new ByRun(input.runs().size());
      rows.sites().values().forEach(total::add);
      rows.other().values().forEach(total::add);
      return new Costs(input, rows, total);
    }

    ByRun other(String name) {
      return rows.other().getOrDefault(name, new ByRun(total.runs()));
    }

    Program program() {
      return new Program(input.profile(), input.charges().sites(), rows.sites());
    }

    Side side() {
      List<Double> costs = IntStream.range(0, total.runs()).mapToObj(total::in).toList();
      return new Side(input.name(), Tally.of(input.charges()), input.runs(), costs);
    }
  }

  private Differ(Input earlier, Input later, View view) throws IOException {

    this.view = view;
    this.scale = Scale.of(earlier.profile(), later.profile());
    this.before = Costs.of(earlier, scale);
    this.after = Costs.of(later, scale);
    this.noise = new NoiseModel(earlier.profile(), later.profile(), scale);
    this.drift = noise.drift(earlier.runs(), later.runs());
    this.edits = new Edits(before.program(), after.program());
  }

  /**
   * Takes profiles that each have a recording.
   *
   * @throws IOException with the cause and the remedy, if they do not compare
   */
  public static Comparison compare(Input before, Input after, View view) throws IOException {
    if (before.profile().event() != after.profile().event()) {
      throw new ExplainedException(
          "%s holds %s events and %s holds %s events, which do not compare; record both with the same --event"
              .formatted(
                  before.name(), before.profile().event(), after.name(), after.profile().event()));
    }
    return new Differ(before, after, view).compare();
  }

  private Comparison compare() {
    List<Rows.Row> lines = rows().byLine(before.rows().sites(), after.rows().sites(), edits);
    List<Rows.Row> methods = rows().byMethod(before.rows().sites(), after.rows().sites(), edits);
    TreeSet<String> other = new TreeSet<>(before.rows().other().keySet());
    other.addAll(after.rows().other().keySet());
    // The rows without a line are judged among the lines, so that all share one chance of error.
    Stream<CostPair> otherPairs =
        other.stream().map(it -> noise.pair(before.other(it), after.other(it)));
    List<Verdict> verdicts =
        Significance.of(Stream.concat(pairsOf(lines), otherPairs).toList(), drift);
    CostPair whole = noise.pair(before.total(), after.total());
    Verdict total = Significance.of(whole, drift);
    Inlining earlier = Inlining.of(before.input().charges());
    Inlining later = Inlining.of(after.input().charges());
    List<InliningChange> inlining =
        new InliningChanges(edits)
            .between(earlier, later).stream()
                .filter(change -> isListed(change.spot().site()))
                .toList();
    Side first = before.side();
    Side second = after.side();
    List<Diagnostic> warnings = new ArrayList<>(DiffChecks.about(first, before.input(), earlier));
    warnings.addAll(DiffChecks.about(second, after.input(), later));
    warnings.addAll(DiffChecks.between(first, second, noise, edits, inlining));
    return new Comparison(
        before.input().profile().event(),
        scale,
        first,
        second,
        total,
        drift.equals(Drift.MACHINE)
            && whole.before().runs() + whole.after().runs() > 2
            && !total.significant()
            && Significance.of(whole, Drift.NONE).significant(),
        listed(spotsOf(lines), verdicts, spot -> isListed(spot.site())),
        listed(
            spotsOf(methods),
            Significance.of(pairsOf(methods).toList(), drift),
            spot -> isListed(spot.site())),
        listed(List.copyOf(other), verdicts.subList(lines.size(), verdicts.size()), name -> true),
        inlining,
        warnings.stream().distinct().toList());
  }

  private Rows rows() {
    return new Rows(before.total().runs(), after.total().runs());
  }

  private Stream<CostPair> pairsOf(List<Rows.Row> rows) {
    return rows.stream().map(row -> noise.pair(row.before(), row.after()));
  }

  private static List<MatchedSite> spotsOf(List<Rows.Row> rows) {
    return rows.stream().map(Rows.Row::spot).toList();
  }

  private boolean isListed(Site site) {
    return view.methods().test(site.method()) && view.files().test(site.file());
  }

  private <T> List<Change<T>> listed(List<T> subjects, List<Verdict> verdicts, Predicate<T> kept) {
    return IntStream.range(0, subjects.size())
        .mapToObj(row -> new Change<>(subjects.get(row), verdicts.get(row)))
        .filter(change -> kept.test(change.subject()) && reachesThreshold(change.verdict()))
        .sorted(
            comparing((Change<T> change) -> !change.verdict().significant())
                .thenComparingDouble(change -> -Math.abs(change.verdict().change())))
        .toList();
  }

  private boolean reachesThreshold(Verdict row) {
    double share = view.thresholdPercent() / 100;
    return row.before() >= share * before.total().mean()
        || row.after() >= share * after.total().mean();
  }
}
