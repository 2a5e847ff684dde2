package dev.hotline.annotator.diff;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.format.Event;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two profiles compared. Each list of costs has the significant changes first, and then the
 * largest.
 *
 * @param benchmark the one that they are of, or an empty string
 * @param total all that was sampled, whatever the view lists
 * @param program the same without the JIT's compiling, which follows no line of the program
 * @param mayBeDrift whether that changed by more than the runs vary, and yet no more than a
 *     machine's speed drifts from one side to the other
 * @param own the user's own code, with the library time that it asked for
 * @param all all code, each line with its own time
 * @param libraries the time of Java code that no own line asked for
 * @param other the time that has no line
 * @param regressions the leading lines that got slower, listed or not, by how much they added
 * @param inlining the hot calls that are inlined on one side only, hottest first
 * @param diagnostics what makes the comparison weak
 */
public record Comparison(
    String benchmark,
    Event event,
    Scale scale,
    Basis basis,
    Side before,
    Side after,
    Verdict total,
    Verdict program,
    boolean mayBeDrift,
    Code own,
    Code all,
    List<Change<String>> libraries,
    List<Change<String>> other,
    List<Regression> regressions,
    List<InliningChange> inlining,
    List<Diagnostic> diagnostics) {
  /**
   * Some code, by line and by method.
   *
   * @param isSampled whether it has any cost, listed or not
   */
  public record Code(
      List<Change<MatchedSite>> lines, List<Change<MatchedSite>> methods, boolean isSampled) {}

  /**
   * A line that is significantly slower.
   *
   * @param share what it added to the earlier cost of the program, as a share of that
   */
  public record Regression(MatchedSite line, double share) {}

  /** What the verdict and the gate go by: the user's own code, unless none was sampled. */
  public Code leading() {
    return own.isSampled() ? own : all;
  }

  /** Whether either side has repeats to show how runs vary. */
  public boolean knowsVariation() {
    return before.runs().size() > 1 || after.runs().size() > 1;
  }

  /** Whether costs are by the run, and a side has no run that went to its end. */
  public boolean isOfUnfinishedRuns() {
    return basis.kind() == Basis.Kind.RUN
        && Stream.of(before, after)
            .anyMatch(side -> side.runs().stream().noneMatch(run -> run.cutShort().isEmpty()));
  }

  /** The share by which the program is significantly slower or faster, or else 0. */
  public double provenChange() {
    return program.significant() ? program.relative() : 0;
  }

  /** The share that the whole has provably added, with start-up counted once a run. */
  public double addedByTheWhole() {
    return provenChange() > 0 ? program.least() / program.before() : 0;
  }

  /** The largest share of the earlier program that the whole or one line has provably added. */
  public double worst() {
    return Math.max(addedByTheWhole(), regressions.isEmpty() ? 0 : regressions.get(0).share());
  }
}
