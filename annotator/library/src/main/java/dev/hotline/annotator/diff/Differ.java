package dev.hotline.annotator.diff;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diff.Basis.Kind;
import dev.hotline.annotator.diff.Comparison.Code;
import dev.hotline.annotator.diff.Comparison.Regression;
import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.match.Program;
import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.diff.stats.CostPair;
import dev.hotline.annotator.diff.stats.Drift;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.diff.stats.Workload;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.View;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two profiles. The view's filters choose what is listed only after all has been judged,
 * so a row has the same verdict under every filter.
 */
public final class Differ {
  // How much of the whole may come and go on one line, as a busy JIT gets to it sooner or later.
  private static final double WARMING_SHARE = 0.03;

  private final View view;
  private final int comparisons;
  private final OwnCode code;
  private final Scale scale;
  private final RunCosts before;
  private final RunCosts after;
  private final NoiseModel noise;
  private final Edits edits;
  private final Basis basis;
  private final Drift drift;
  private final Verdict total;

  /** Lines and the rows beside them, which together make up the whole. */
  private record Judged(List<Change<MatchedSite>> lines, List<Change<String>> rest) {}

  private Differ(Input earlier, Input later, View view, int comparisons) throws IOException {
    boolean counted = !earlier.operations().isEmpty() && !later.operations().isEmpty();
    this.view = view;
    this.comparisons = comparisons;
    this.code = earlier.own().and(later.own());
    this.scale = Scale.of(earlier.profile(), later.profile(), counted);
    this.before = new RunCosts(earlier, code, scale);
    this.after = new RunCosts(later, code, scale);
    this.noise = new NoiseModel(earlier.profile(), later.profile(), scale);
    Program version = after.version();
    this.edits = new Edits(before.version(), version);
    this.basis =
        counted
            ? new Basis(
                Kind.OPERATION,
                Basis.Limit.NONE,
                new Workload(earlier.operations(), later.operations()),
                0)
            : new FixedTime(before, after, version).basis(edits, noise);
    this.drift =
        noise
            .drift(earlier.runs(), later.runs())
            .plus(basis.error())
            .withColdness(unseenColdness());
    this.total = judge(noise.pair(before.total, after.total), drift);
  }

  /**
   * Takes profiles that each have a recording.
   *
   * @param comparisons how many are made at once, and share the chance of a false alarm
   * @throws IOException with the cause and the remedy, if they do not compare
   */
  public static Comparison compare(Input before, Input after, View view, int comparisons)
      throws IOException {
    if (before.profile().event() != after.profile().event()) {
      throw new ExplainedException(
          "%s holds %s events and %s holds %s events, which do not compare; record both with the same --event"
              .formatted(
                  before.name(), before.profile().event(), after.name(), after.profile().event()));
    }
    return new Differ(before, after, view, comparisons).compare();
  }

  /**
   * A run that falls behind stays cold for longer, so each operation costs it more, up to several
   * times. Repeats show that as variation, and runs that all do the same work have little of it.
   */
  private double unseenColdness() {
    boolean repeated = Math.min(before.total.runs(), after.total.runs()) > 1;
    return repeated || basis.kind() == Kind.RUN || before.input.profile().event().isInBytes()
        ? 0
        : Math.max(before.coldness(), after.coldness());
  }

  private Comparison compare() {
    Judged own = judgeLines(side -> side.own, side -> side.libraries);
    Judged all = judgeLines(side -> side.sites, side -> side.other);
    Code ownCode = codeOf(own, side -> side.own);
    Code allCode = codeOf(all, side -> side.sites);
    CostPair whole = noise.pair(before.program, after.program);
    Verdict program = judge(whole, drift);
    Inlining earlier = Inlining.of(before.input.charges());
    Inlining later = Inlining.of(after.input.charges());
    Predicate<Site> leads = site -> !ownCode.isSampled() || code.has(site.method());
    List<InliningChange> inlining =
        new InliningChanges(edits, leads)
            .between(earlier, later).stream()
                .filter(change -> isListed(change.spot().site()))
                .toList();
    Side first = sideOf(before);
    Side second = sideOf(after);
    List<Diagnostic> warnings =
        new ArrayList<>(DiffChecks.aboutWork(before.input, after.input, basis, drift));
    warnings.addAll(DiffChecks.about(first, before.input, earlier, leads));
    warnings.addAll(DiffChecks.about(second, after.input, later, leads));
    warnings.addAll(DiffChecks.between(first, second, noise, edits, inlining));
    return new Comparison(
        after.input.benchmark(),
        before.input.profile().event(),
        scale,
        basis,
        first,
        second,
        total,
        program,
        drift.equals(Drift.MACHINE)
            && whole.before().runs() + whole.after().runs() > 2
            && !program.significant()
            && judge(whole, Drift.NONE).significant(),
        ownCode,
        allCode,
        listed(own.rest(), name -> true),
        listed(all.rest(), name -> true),
        regressionsAmong((ownCode.isSampled() ? own : all).lines(), program),
        inlining,
        warnings.stream().distinct().toList());
  }

  private Side sideOf(RunCosts side) {
    Input input = side.input;
    List<Double> operations = input.operations();
    List<Double> costs =
        IntStream.range(0, side.total.runs())
            .mapToObj(
                run ->
                    side.total.in(run) / (basis.kind() == Kind.OPERATION ? operations.get(run) : 1))
            .toList();
    return new Side(input.name(), Tally.of(input.charges()), input.runs(), costs, operations);
  }

  /** The rows without a line are judged among the lines, so that all share one chance of error. */
  private Judged judgeLines(
      Function<RunCosts, Map<Site, ByRun>> sites, Function<RunCosts, Map<String, ByRun>> rest) {
    List<Rows.Row> lines = rows().byLine(sites.apply(before), sites.apply(after), edits);
    TreeSet<String> names = new TreeSet<>(rest.apply(before).keySet());
    names.addAll(rest.apply(after).keySet());
    Stream<CostPair> restPairs =
        names.stream()
            .map(
                name ->
                    noise.pair(
                        rest.apply(before).getOrDefault(name, before.nothing()),
                        rest.apply(after).getOrDefault(name, after.nothing())));
    List<Verdict> verdicts = judge(Stream.concat(pairsOf(lines), restPairs));
    return new Judged(
        changes(spotsOf(lines), verdicts),
        changes(List.copyOf(names), verdicts.subList(lines.size(), verdicts.size())));
  }

  private Code codeOf(Judged judged, Function<RunCosts, Map<Site, ByRun>> sites) {
    List<Rows.Row> methods = rows().byMethod(sites.apply(before), sites.apply(after), edits);
    return new Code(
        listed(judged.lines(), spot -> isListed(spot.site())),
        listed(changes(spotsOf(methods), judge(pairsOf(methods))), spot -> isListed(spot.site())),
        !judged.lines().isEmpty());
  }

  private List<Verdict> judge(Stream<CostPair> rows) {
    List<CostPair> pairs = rows.toList();
    List<Verdict> verdicts = basis.work().judge(pairs, drift);
    double whole = before.program.mean() / basis.work().meanBefore();
    return IntStream.range(0, pairs.size())
        .mapToObj(
            row -> {
              Verdict it = verdicts.get(row);
              double least = WARMING_SHARE * doubtOf(pairs.get(row)) * whole;
              return Math.abs(it.least()) < least ? it.unproven() : inContext(it);
            })
        .toList();
  }

  /** A server may answer before it has started up, so the first operation cuts that anywhere. */
  private double doubtOf(CostPair row) {
    if (basis.kind() == Kind.RUN) {
      return 0;
    }
    return row.isPaidOnce() ? 1 : Math.max(before.warming, after.warming);
  }

  private Verdict judge(CostPair whole, Drift allowed) {
    return inContext(basis.work().judge(whole, allowed));
  }

  private Verdict inContext(Verdict verdict) {
    return basis.kind() == Kind.UNKNOWN ? verdict.unproven() : verdict.among(comparisons);
  }

  /**
   * New lines that take the place of others, as in a new method, add only what they cost more. So
   * does a rewritten line that now does the work of code which is gone.
   */
  private List<Regression> regressionsAmong(List<Change<MatchedSite>> lines, Verdict program) {
    double net = 0;
    double gone = 0;
    for (Change<MatchedSite> line : lines) {
      Verdict cost = line.verdict();
      boolean gaveWay =
          cost.after() == 0 || (cost.change() < 0 && edits.rewrote(line.subject().site()));
      net += cost.before() == 0 || gaveWay ? cost.change() : 0;
      gone += cost.after() == 0 ? cost.before() : 0;
    }
    List<Regression> found = new ArrayList<>();
    for (Change<MatchedSite> line : lines) {
      Verdict cost = line.verdict();
      double replaced = edits.rewrote(line.subject().site()) ? gone : 0;
      double added = cost.before() == 0 ? Math.min(cost.least(), net) : cost.least() - replaced;
      if (cost.significant() && added > 0) {
        found.add(new Regression(line.subject(), added / program.before()));
      }
    }
    return found.stream().sorted(comparingDouble(it -> -it.share())).toList();
  }

  private Rows rows() {
    return new Rows(before.total.runs(), after.total.runs());
  }

  private Stream<CostPair> pairsOf(List<Rows.Row> rows) {
    return rows.stream().map(row -> noise.pair(row.before(), row.after()));
  }

  private static List<MatchedSite> spotsOf(List<Rows.Row> rows) {
    return rows.stream().map(Rows.Row::spot).toList();
  }

  private static <T> List<Change<T>> changes(List<T> subjects, List<Verdict> verdicts) {
    return IntStream.range(0, subjects.size())
        .mapToObj(row -> new Change<>(subjects.get(row), verdicts.get(row)))
        .toList();
  }

  private boolean isListed(Site site) {
    return view.methods().test(site.method()) && view.files().test(site.file());
  }

  private <T> List<Change<T>> listed(List<Change<T>> rows, Predicate<T> kept) {
    return rows.stream()
        .filter(change -> kept.test(change.subject()) && reachesThreshold(change.verdict()))
        .sorted(
            comparing((Change<T> change) -> !change.verdict().significant())
                .thenComparingDouble(change -> -Math.abs(change.verdict().change())))
        .toList();
  }

  private boolean reachesThreshold(Verdict row) {
    double share = view.thresholdPercent() / 100;
    return row.before() >= share * total.before() || row.after() >= share * total.after();
  }
}
