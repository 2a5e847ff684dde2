package dev.hotline.annotator.diff;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diff.match.Edits;
import dev.hotline.annotator.diff.stats.Drift;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.util.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Says where a comparison is weak. */
final class DiffChecks {
  // From here on, it at least doubles the error of the whole.
  private static final double NOTABLE_COLDNESS = 0.1;

  private DiffChecks() {}

  static List<Diagnostic> about(Side side, Input input, Inlining inlining, Predicate<Site> leads) {
    List<Diagnostic> found = new ArrayList<>();
    side.tally()
        .overview()
        .diagnostics()
        .forEach(it -> found.add(it.with(Diagnostic.SIDE, side.name())));
    for (Repeat run : Repeat.in(input.profile().recordings())) {
      boolean leftOut = !side.runs().contains(run);
      if (leftOut || !run.cutShort().isEmpty()) {
        found.add(
            Diagnostic.of(leftOut ? DiagnosticKind.RUN_LEFT_OUT : DiagnosticKind.SHORT_RUN)
                .with("profile", side.name())
                .with("run", run.number())
                .with("end", run.cutShort()));
      }
    }
    if (side.runs().stream().map(run -> programsOf(run, input)).distinct().count() > 1) {
      found.add(Diagnostic.of(DiagnosticKind.MIXED_PROGRAMS).with("profile", side.name()));
    }
    List<CallSite> unsteady =
        inlining.disagreements().stream()
            .map(Disagreement::site)
            .filter(site -> InliningChanges.isHot(site, inlining, leads))
            .toList();
    if (!unsteady.isEmpty()) {
      found.add(
          Diagnostic.of(DiagnosticKind.UNSTEADY_INLINING)
              .with("profile", side.name())
              .with(
                  "lines",
                  unsteady.stream()
                      .map(it -> it.site().file().name() + ":" + it.site().line())
                      .toList()));
    }
    return found;
  }

  static List<Diagnostic> aboutWork(Input before, Input after, Basis basis, Drift drift) {
    List<Diagnostic> found = new ArrayList<>();
    if (drift.coldness() > NOTABLE_COLDNESS && basis.kind() != Basis.Kind.UNKNOWN) {
      found.add(Diagnostic.of(DiagnosticKind.COLD_RUN));
    }
    if (basis.kind() == Basis.Kind.UNKNOWN) {
      found.add(
          Diagnostic.of(DiagnosticKind.WORK_UNKNOWN).with("jmh", basis.limit() == Basis.Limit.JMH));
    }
    if (before.operations().isEmpty() != after.operations().isEmpty()) {
      found.add(
          Diagnostic.of(DiagnosticKind.ONE_SIDE_COUNTED)
              .with("profile", (before.operations().isEmpty() ? after : before).name()));
    } else if (basis.kind() == Basis.Kind.OPERATION
        && !before.profile().operationNames().equals(after.profile().operationNames())) {
      found.add(Diagnostic.of(DiagnosticKind.OPERATIONS_DIFFER));
    }
    return found;
  }

  private static SortedSet<String> programsOf(Repeat run, Input input) {
    return run.recordings().stream()
        .map(index -> input.profile().recordings().get(index).run())
        .map(DiffChecks::programOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A build tool gives the jar of each JVM that it forks a new number. */
  private static String programOf(Run run) {
    String main = run.program();
    return main.substring(main.lastIndexOf('/') + 1).replaceAll("\\d+", "");
  }

  static List<Diagnostic> between(
      Side before, Side after, NoiseModel noise, Edits edits, List<InliningChange> inlining) {
    List<Diagnostic> found = new ArrayList<>();
    if (before.runs().size() == 1 && after.runs().size() == 1) {
      found.add(Diagnostic.of(DiagnosticKind.SINGLE_RUNS));
    } else if (before.runs().size() == 1 || after.runs().size() == 1) {
      found.add(
          Diagnostic.of(DiagnosticKind.SINGLE_RUN)
              .with("profile", (before.runs().size() == 1 ? before : after).name()));
    }
    if (noise.samplersDiffer()) {
      found.add(
          Diagnostic.of(DiagnosticKind.SAMPLERS_DIFFER)
              .with("samplers", noise.valuesOf(DiffChecks::samplerOf)));
    }
    if (noise.valuesOf(it -> it.run().has(Fact.USER_ONLY)).size() > 1) {
      found.add(Diagnostic.of(DiagnosticKind.KERNEL_TIME_DIFFERS));
    }
    if (noise.valuesOf(it -> it.run().text(Fact.COUNTED)).size() > 1) {
      found.add(Diagnostic.of(DiagnosticKind.COUNTING_DIFFERS));
    }
    if (!edits.guessed().isEmpty()) {
      found.add(Diagnostic.of(DiagnosticKind.LINES_GUESSED).with("files", edits.guessed()));
    }
    if (inlining.stream().anyMatch(InliningChange::mayMatter)
        && noise.valuesOf(it -> it.jit().isLogged()).contains(false)) {
      found.add(Diagnostic.of(DiagnosticKind.REASONS_UNRECORDED));
    }
    return found;
  }

  private static String samplerOf(Recording recording) {
    return recording.engine() + " at " + Durations.format(recording.intervalNanos());
  }
}
