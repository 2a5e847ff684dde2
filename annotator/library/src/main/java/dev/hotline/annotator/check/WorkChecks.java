package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Run.Fact;
import java.util.List;
import java.util.Optional;

/** Says why a profile has no cost per operation, where it was recorded to have one. */
final class WorkChecks {
  private WorkChecks() {}

  static Optional<Diagnostic> check(Profile profile) {
    List<Recording> all = profile.recordings();
    List<String> counted = all.stream().map(it -> it.run().text(Fact.PER)).distinct().toList();
    if (profile.benchmarks().size() > 1) {
      return Optional.of(
          Diagnostic.of(DiagnosticKind.SEVERAL_BENCHMARKS).with("names", profile.benchmarks()));
    } else if (profile.operations().isPresent()
        || all.stream().noneMatch(it -> it.statesOperations() || it.run().has(Fact.PER))) {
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
