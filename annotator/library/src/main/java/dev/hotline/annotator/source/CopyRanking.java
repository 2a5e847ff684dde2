package dev.hotline.annotator.source;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Run;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Says how well a source fits what was compiled, and which of several copies fits best. */
final class CopyRanking {
  private final List<Run> runs;
  private final Consumer<Diagnostic> problems;
  private final Map<Source, Fit> fits = new HashMap<>();

  CopyRanking(List<Run> runs, Consumer<Diagnostic> problems) {
    this.runs = runs;
    this.problems = problems;
  }

  record Fit(Footprint footprint, Optional<String> evidence, int likeness) {
    boolean isStale() {
      return evidence.isPresent();
    }

    boolean beats(Fit other) {
      return !isStale()
          && (other.isStale() ? likeness >= other.likeness : likeness > other.likeness);
    }
  }

  Fit fitOf(Source source, Footprint footprint) {
    Fit fit = fits.get(source);
    if (fit == null || !fit.footprint().equals(footprint)) {
      Staleness staleness = new Staleness(source, footprint);
      fit = new Fit(footprint, staleness.evidence(), staleness.likeness());
      fits.put(source, fit);
    }
    return fit;
  }

  /**
   * Takes the file that fits the class best, then that of the release which ran, then the nearest
   * to where the class came from. It says so if that settles nothing.
   */
  Source choose(List<Source> matches, SourceFile file, Footprint footprint) {
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String origin = Origin.of(file.origin()).path().map(Path::toString).orElse("");
    int latest = Releases.latestIn(Origin.of(file.origin()), runs);
    Comparator<Source> bestFirst =
        Comparator.<Source, Boolean>comparing(source -> fitOf(source, footprint).isStale())
            .thenComparingInt(source -> -fitOf(source, footprint).likeness())
            .thenComparing(source -> Releases.of(source.location()) > latest)
            .thenComparingInt(source -> -sharedDirectories(source.location(), origin))
            .thenComparingInt(source -> -Releases.of(source.location()))
            .thenComparing(source -> !source.isAt(file.path()))
            // A page's path is from the root of its application.
            .thenComparingInt(source -> SourceNames.isForeign(file.name()) ? depthOf(source) : 0)
            // Beside the same file for the JVM, Kotlin's common one has no code.
            .thenComparing(source -> source.location().contains("/commonMain/"));
    List<Source> ranked = matches.stream().sorted(bestFirst).toList();
    Source best = ranked.get(0);
    ranked.stream()
        .filter(other -> bestFirst.compare(best, other) == 0)
        .filter(other -> !other.content().equals(best.content()))
        .findFirst()
        .ifPresent(
            other ->
                problems.accept(
                    Diagnostic.of(DiagnosticKind.AMBIGUOUS_SOURCE)
                        .with("file", file.path())
                        .with("candidates", List.of(best.location(), other.location()))));
    return best;
  }

  private static int depthOf(Source source) {
    return source.location().split("[/\\\\]", -1).length;
  }

  private static int sharedDirectories(String one, String other) {
    int shared = 0;
    for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
      if (one.charAt(i) != other.charAt(i)) {
        break;
      }
      shared += one.charAt(i) == '/' || one.charAt(i) == '\\' ? 1 : 0;
    }
    return shared;
  }
}
