package dev.hotline.annotator.render.diff;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diff.Basis;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.Side;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sentences and the figures of one comparison. */
record ComparisonWords(Comparison diff, Markup markup) {
  static final int FIGURES = 5;
  static final String ESTIMATED =
      "Nothing counted the work, so a change of all lines alike does not show.";

  private static final int RUNS_SHOWN = 10;
  private static final double ONCE_SHARE = 0.05;

  /** One line that says what the edit did. */
  String verdict() {
    if (diff.basis().kind() == Basis.Kind.UNKNOWN) {
      return "Cannot tell: the runs took a fixed time, and nothing shows how much work each did.";
    }
    Verdict whole = diff.program();
    String figures =
        Words.format(
            "%s %s went from %s to %s (%s +-%s)",
            diff.event().measure(),
            switch (diff.basis().kind()) {
              case OPERATION -> "per operation";
              case ESTIMATE -> "for the same work";
              case RUN, UNKNOWN -> "per run";
            },
            amount(whole.before()),
            amount(whole.after()),
            whole.significant() ? signed(whole.change()) : percent(whole),
            whole.significant() || whole.before() == 0
                ? amount(whole.margin())
                : Words.percent(100 * whole.margin() / whole.before()));
    Optional<Change<MatchedSite>> line =
        diff.leading().lines().stream()
            .filter(it -> it.verdict().significant())
            .filter(it -> it.verdict().change() * diff.provenChange() >= 0)
            .findFirst();
    if (whole.significant()) {
      return direction(whole)
          + ": "
          + figures
          + line.map(it -> ", most of all at " + place(it.subject())).orElse("")
          + ".";
    }
    return line.map(
                it ->
                    direction(it.verdict())
                        + " at "
                        + place(it.subject())
                        + ", with no significant change in the whole: ")
            .orElse("No significant change: ")
        + figures
        + ".";
  }

  private String direction(Verdict verdict) {
    List<String> words =
        diff.event().isInBytes() ? List.of("More", "Less") : List.of("Slower", "Faster");
    return words.get(verdict.change() > 0 ? 0 : 1)
        + (verdict.before() == 0 ? "" : " by " + Words.percent(100 * Math.abs(verdict.relative())));
  }

  /** What was compared, and what was assumed. */
  List<String> grounds() {
    List<String> lines = new ArrayList<>();
    if (!diff.benchmark().isEmpty()) {
      lines.add("Benchmark: " + markup.quote(diff.benchmark()));
    }
    lines.add(side("Before: ", diff.before()));
    Header.idle(diff.before().tally().overview()).ifPresent(lines::add);
    lines.add(side("After:  ", diff.after()));
    Header.idle(diff.after().tally().overview()).ifPresent(lines::add);
    lines.addAll(assumed());
    if (diff.total().before() - diff.program().before() > 0.01 * diff.total().before()) {
      lines.add("These runs include the JIT's compiling, which the verdict leaves out.");
    }
    if (diff.diagnostics().stream().anyMatch(it -> it.kind() == DiagnosticKind.START_LEFT_OUT)) {
      lines.add("What came before the first operation is left out.");
    }
    if (Math.abs(diff.program().change() - diff.program().least())
        > ONCE_SHARE * diff.program().before()) {
      lines.add(
          "Start-up and warm-up, spread over more or less work, may account for "
              + signed(diff.program().change() - diff.program().least())
              + " of the change. Warm up first, or leave them out with --from.");
    }
    if (diff.mayBeDrift()) {
      lines.add(
          "The whole changed by more than the runs vary, but a machine's speed can drift as much."
              + " To tell, use 'hotline compare'.");
    }
    if (!diff.knowsVariation()) {
      lines.add("With one run a side, the variation between runs is unknown.");
    }
    return lines;
  }

  private List<String> assumed() {
    Basis basis = diff.basis();
    String why =
        switch (basis.limit()) {
          case JMH -> "JMH runs for a fixed time.";
          case WINDOW -> "The profiles are stretches of a fixed time.";
          case LOAD -> "This looks like a server under load for a fixed time.";
          case CLOCK, DURATION -> "All runs took the same time, which may be a fixed time.";
          case NONE -> "";
        };
    String remedy =
        basis.limit() == Basis.Limit.JMH
            ? " To count it, use JMH's -prof hotline."
            : " To count it, record with --per METHOD.";
    if (basis.kind() == Basis.Kind.ESTIMATE) {
      return List.of(
          Words.format(
              "%s Taking the unchanged code to cost what it did, a later run did %.2f times the"
                  + " work, and its costs are divided by that.",
              why, basis.work().ratio()),
          ESTIMATED + remedy);
    } else if (basis.kind() == Basis.Kind.UNKNOWN) {
      return List.of(
          why + " A line's cost grows when it gets slower, and also when others get faster.");
    }
    return why.isEmpty() || basis.limit() == Basis.Limit.DURATION
        ? List.of()
        : List.of(why + " Both sides are taken to have done the same work." + remedy);
  }

  private String side(String label, Side side) {
    Overview overview = side.tally().overview();
    List<String> versions = overview.values(Fact.JAVA_VERSION);
    int runs = side.runs().size();
    boolean counted = diff.basis().kind() == Basis.Kind.OPERATION;
    return label
        + markup.quote(side.name())
        + (versions.isEmpty() ? "" : ", Java " + markup.quote(String.join(" and ", versions)))
        + ", engine "
        + markup.quote(overview.engine())
        + ", "
        + (counted
            ? Words.format(
                "%.0f operations in ", side.operations().stream().mapToDouble(it -> it).sum())
            : "")
        + Words.counted(runs, "run")
        + ": "
        + side.costs().stream().limit(RUNS_SHOWN).map(this::amount).collect(joining(", "))
        + (runs > RUNS_SHOWN ? ", ..." : "")
        + (counted ? " per operation" : "");
  }

  String place(MatchedSite spot) {
    return markup.quote(spot.site().file().name() + ":" + spot.site().line())
        + (spot.removed() ? " (removed)" : "");
  }

  static List<String> headings(String... names) {
    return Stream.concat(Stream.of("before", "after", "change", "error", "%"), Stream.of(names))
        .toList();
  }

  List<String> row(Verdict verdict, List<String> names) {
    return Stream.concat(
            Stream.of(
                amount(verdict.before()),
                amount(verdict.after()),
                signed(verdict.change()),
                "+-" + amount(verdict.margin()),
                percent(verdict)),
            names.stream())
        .toList();
  }

  private String amount(double cost) {
    return diff.scale().format(cost);
  }

  private String signed(double change) {
    return (change > 0 ? "+" : "") + amount(change);
  }

  private static String percent(Verdict verdict) {
    return Double.isInfinite(verdict.relative())
        ? "new"
        : Words.format("%+.1f%%", 100 * verdict.relative());
  }
}
