package dev.hotline.api;

import static java.util.Comparator.comparingDouble;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Differ;
import dev.hotline.annotator.diff.Input;
import dev.hotline.annotator.diff.JmhForks;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.View;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares like with like: each benchmark of one side with the same one of the other. */
final class Pairing {
  private final Map<String, Analysis> before;
  private final Map<String, Analysis> after;
  private final List<String> shared;

  /** A comparison, with the analysis whose sources it shows. */
  record Compared(Comparison comparison, Analysis later) {}

  /** Takes an analysis for each benchmark of a side, or else its only one. */
  Pairing(List<Analysis> earlier, List<Analysis> later) {
    this.before = byBenchmark(earlier);
    this.after = byBenchmark(later);
    this.shared = before.keySet().stream().filter(after::containsKey).toList();
  }

  private static Map<String, Analysis> byBenchmark(List<Analysis> side) {
    Map<String, Analysis> parts = new TreeMap<>();
    for (Analysis all : side) {
      if (all.query.linesOnly) {
        throw new IllegalArgumentException("a diff needs the runs that linesOnly has merged");
      } else if (all.benchmark().isEmpty()) {
        JmhForks.in(all.profile).forEach((name, forks) -> parts.put(name, all.of(forks)));
      }
      if (all.benchmark().isPresent() || parts.isEmpty()) {
        parts.put(all.benchmark().orElse(""), all);
      }
    }
    return parts;
  }

  /** Whether it knows when its operations were done. */
  private static boolean hasBusySlices(Analysis side) {
    return side.benchmark().isEmpty()
        && side.profile.recordings().stream()
            .anyMatch(it -> !it.statesOperations() && it.operations().orElse(0) > 0);
  }

  /** The worst comes first. */
  List<Compared> compare() throws IOException {
    if (shared.isEmpty() && before.size() + after.size() > 2) {
      throw new ExplainedException(
          "the sides have no benchmark in common: one has %s, and the other %s; choose one of each with --benchmark"
              .formatted(namesOf(before), namesOf(after)));
    } else if (shared.isEmpty()) {
      return List.of(compare(before.keySet().iterator().next(), after.keySet().iterator().next()));
    }
    List<Compared> all = new ArrayList<>();
    for (String name : shared) {
      all.add(compare(name, name));
    }
    all.sort(comparingDouble(it -> rankOf(it.comparison())));
    return all;
  }

  /** Those that are slower, then those that are faster, and then the rest. */
  private static double rankOf(Comparison part) {
    return part.worst() > 0 ? -1 - part.worst() : part.provenChange();
  }

  private static String namesOf(Map<String, Analysis> side) {
    return side.containsKey("") ? "none" : Words.firstOf(side.keySet(), 3);
  }

  private Compared compare(String nameBefore, String nameAfter) throws IOException {
    Analysis earlier = Objects.requireNonNull(before.get(nameBefore));
    Analysis later = Objects.requireNonNull(after.get(nameAfter));
    if (hasBusySlices(earlier) && hasBusySlices(later)) {
      earlier = earlier.of(earlier.profile.sinceFirstOperation());
      later = later.of(later.profile.sinceFirstOperation());
    }
    Input first = inputOf(earlier, nameBefore);
    Input second = inputOf(later, nameAfter);
    later.query.progress.at(("comparing " + nameAfter).strip());
    View view = later.tallies.charges().view();
    return new Compared(Differ.compare(first, second, view, Math.max(1, shared.size())), later);
  }

  private static Input inputOf(Analysis side, String benchmark) throws IOException {
    // That nothing was allocated, or waited for, is a result. That no time passed is none.
    if (side.is(Emptiness.NO_RECORDING) || side.profile.event().isTimed()) {
      side.requireSamples();
    }
    Query query = side.query;
    return new Input(
        side.name,
        benchmark,
        side.tallies.charges().listing(View.ALL),
        query.chargeTo.isEmpty()
            ? side.tallies.ownFrames().code()
            : new OwnCode(Set.of(), List.of(), true),
        query.fromNanos,
        query.toNanos);
  }

  /** About the benchmarks that only one side has. */
  List<Diagnostic> unmatched() {
    List<String> lone =
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .filter(name -> !name.isEmpty() && !shared.contains(name))
            .toList();
    return lone.isEmpty()
        ? List.of()
        : List.of(
            Diagnostic.of(DiagnosticKind.LONE_BENCHMARKS)
                .with("names", lone)
                .with("compared", shared.isEmpty()));
  }
}
