package dev.hotline.annotator.diff;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.format.Event;
import java.util.List;

/**
 * Two profiles compared. Each list of costs has the significant changes first, and then the
 * largest.
 *
 * @param total all that the program cost in a run, whatever the view lists
 * @param mayBeDrift whether the total changed by more than the runs vary, and yet no more than a
 *     machine's speed drifts from one side to the other
 * @param inlining the hot calls that are inlined on one side only, hottest first
 * @param diagnostics what makes the comparison weak
 */
public record Comparison(
    Event event,
    Scale scale,
    Side before,
    Side after,
    Verdict total,
    boolean mayBeDrift,
    List<Change<MatchedSite>> lines,
    List<Change<MatchedSite>> methods,
    List<Change<String>> other,
    List<InliningChange> inlining,
    List<Diagnostic> diagnostics) {

  /** Whether either side has repeats to show how runs vary. */
  public boolean knowsVariation() {
    return before.runs().size() > 1 || after.runs().size() > 1;
  }
}
