package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.format.Event;
import java.util.List;
import java.util.Optional;

/** The start of a run, in which the JIT and the code that it has yet to optimize take the time. */
public final class WarmUp {
  private static final List<Activity> COLD =
      List.of(Activity.INTERPRETED, Activity.C1, Activity.JIT);
  private static final double COLD_SHARE = 0.3;
  private static final double LEAST_LEFT = 0.1;

  private WarmUp() {}

  /** Reports it where it is most of the profile. */
  public static Optional<Diagnostic> check(Profile profile) {
    Timeline timeline = profile.timeline();
    // It ends where the cold time so far is furthest ahead of that share of all time.
    double lead = 0;
    double furthest = 0;
    long all = 0;
    long within = 0;
    int end = 0;
    for (int bucket = 0; bucket < timeline.buckets(); bucket++) {
      for (Activity activity : Activity.values()) {
        long weight = timeline.weight(bucket, activity);
        all += weight;
        lead += (double) weight * (COLD.contains(activity) ? 1 - COLD_SHARE : -COLD_SHARE);
      }
      if (lead > furthest) {
        furthest = lead;
        within = all;
        end = bucket + 1;
      }
    }
    if (profile.event() != Event.CPU || 2 * within <= all) {
      return Optional.empty();
    }
    Diagnostic warmUp = Diagnostic.of(DiagnosticKind.WARM_UP);
    long millis = (timeline.startNanos() + end * timeline.bucketNanos()) / 1_000_000;
    return Optional.of(
        (double) (all - within) < LEAST_LEFT * (double) all
            ? warmUp
            : warmUp.with("endMillis", millis));
  }
}
