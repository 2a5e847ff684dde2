package dev.hotline.annotator.inlining;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.jit.Reason;
import dev.hotline.annotator.jit.Reasons;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Deoptimization;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * A line at which compiled code went back to the interpreter repeatedly.
 *
 * @param count over all recordings
 * @param causes commonest first
 */
public record Deoptimized(Site site, long count, List<Cause> causes) {
  // Warming up, a branch may well surprise both a method's code and that for one of its loops.
  private static final int REPEATEDLY = 3;

  public record Cause(Reason reason, long count) {}

  /** Those that did so within one recording, commonest first. */
  static List<Deoptimized> in(
      List<Recording> recordings, BiFunction<Frame, Integer, Optional<Site>> sites) {
    Map<Site, Map<String, Long>> reasons = new HashMap<>();
    Map<Site, Long> most = new HashMap<>();
    for (int index = 0; index < recordings.size(); index++) {
      Map<Site, Long> counts = new HashMap<>();
      for (Deoptimization it : deoptimizationsOf(recordings.get(index))) {
        Optional<Site> site = sites.apply(it.place(), index);
        if (site.isPresent()) {
          counts.merge(site.get(), it.count(), Long::sum);
          reasons
              .computeIfAbsent(site.get(), key -> new TreeMap<>())
              .merge(it.reason(), it.count(), Long::sum);
        }
      }
      counts.forEach((site, count) -> most.merge(site, count, Math::max));
    }
    return reasons.entrySet().stream()
        .filter(line -> most.getOrDefault(line.getKey(), 0L) >= REPEATEDLY)
        .map(line -> of(line.getKey(), line.getValue()))
        .sorted(
            comparingLong(Deoptimized::count)
                .reversed()
                .thenComparing(Deoptimized::site, CallSites.BY_LINE))
        .toList();
  }

  private static List<Deoptimization> deoptimizationsOf(Recording recording) {
    return recording.jit().logs().stream().flatMap(log -> log.deoptimizations().stream()).toList();
  }

  private static Deoptimized of(Site site, Map<String, Long> reasons) {
    List<Cause> causes = new ArrayList<>();
    reasons.forEach((text, count) -> causes.add(new Cause(Reasons.ofDeoptimization(text), count)));
    causes.sort(comparing(Cause::count).reversed());
    return new Deoptimized(site, causes.stream().mapToLong(Cause::count).sum(), causes);
  }
}
