package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import java.util.List;
import java.util.Optional;

/** Says why a profile that was recorded to have a cost per operation has none, or a skewed one. */
final class WorkChecks {
  private static final double MOST_BEFORE = 0.1;

  private WorkChecks() {}

  private static Optional<Diagnostic> checkStart(Profile profile) {
    double before = 0;
    double all = 0;
    long firstNanos = 0;
    for (Recording recording : profile.recordings()) {
      Timeline timeline = recording.timeline();
      for (int bucket = 0; bucket < timeline.buckets(); bucket++) {
        for (Activity activity : Activity.values()) {
          long weight = timeline.weight(bucket, activity);
          all += (double) weight;
          before += bucket < timeline.bucketOf(recording.firstBusySlice()) ? (double) weight : 0;
        }
      }
      firstNanos = Math.max(firstNanos, recording.firstBusySlice() * Sum.SLICE_NANOS);
    }
    return before <= MOST_BEFORE * all
            || profile.diagnostics().contains(Diagnostic.of(DiagnosticKind.START_LEFT_OUT))
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(DiagnosticKind.BEFORE_OPERATIONS)
                .with("share", before / all)
                .with("firstMillis", firstNanos / 1_000_000));
  }

  static Optional<Diagnostic> check(Profile profile) {
    List<Recording> all = profile.recordings();
    List<String> counted = profile.operationNames();
    if (profile.benchmarks().size() > 1) {
      return Optional.of(
          Diagnostic.of(DiagnosticKind.SEVERAL_BENCHMARKS).with("names", profile.benchmarks()));
    } else if (profile.operations().isPresent()) {
      return checkStart(profile);
    } else if (all.stream().noneMatch(it -> it.statesOperations() || it.run().has(Fact.PER))) {
      return Optional.empty();
    }
    for (Recording recording : all) {
      if (recording.run().has(Fact.PER_FAULT)) {
        return Optional.of(
            Diagnostic.of(DiagnosticKind.UNCOUNTED_OPERATIONS)
                .with("per", recording.run().text(Fact.PER))
                .with("reason", recording.run().text(Fact.PER_FAULT)));
      }
    }
    if (counted.size() == 1 && all.stream().allMatch(it -> it.operations().isPresent())) {
      return Optional.of(
          Diagnostic.of(DiagnosticKind.NO_OPERATIONS)
              .with("per", counted.get(0))
              .with(
                  "found",
                  all.stream()
                      .anyMatch(
                          it -> it.run().has(Fact.PER_CLASS) || it.run().has(Fact.BENCHMARK))));
    }
    boolean mixed =
        counted.size() > 1 || all.stream().map(Recording::statesOperations).distinct().count() > 1;
    return Optional.of(
        Diagnostic.of(mixed ? DiagnosticKind.MIXED_OPERATIONS : DiagnosticKind.PARTIAL_OPERATIONS));
  }
}
