package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the time of one line went to. */
public final class Causes {
  public static final int FEWEST_SAMPLES = 20;
  public static final double STANDARD_ERRORS = 2;

  private final Map<CostKind, Long> weights = new EnumMap<>(CostKind.class);
  private final Allocations objects = new Allocations();
  private final MethodEntries entries = new MethodEntries();
  private long weight;
  private long count;

  /** The weight of one kind. */
  public record Part(CostKind kind, long self) {}

  /** Those of each listed line that has a self. */
  public static Map<SourceLine, Causes> byLine(Charges charges) {
    Map<SourceLine, Causes> lines = new HashMap<>();
    for (Sample sample : charges.profile().samples()) {
      Site site = charges.chargedSite(sample);
      if (site != null) {
        lines
            .computeIfAbsent(site.sourceLine(), line -> new Causes())
            .add(sample, charges.profile());
      }
    }
    return lines;
  }

  void add(Sample sample, Profile profile) {
    add(sample);
    objects.add(sample, profile);
    entries.add(sample, profile);
  }

  /** Whether most of the time is spent waiting to enter a synchronized method. */
  public boolean waitsToEnter() {
    return 2 * entries.weight() > weight;
  }

  /** They are none unless the event is in bytes. */
  public Allocations objects() {
    return objects;
  }

  void add(Sample sample) {
    weights.merge(sample.kind(), sample.weight(), Long::sum);
    weight += sample.weight();
    count += sample.count();
  }

  /** Largest first. They add up to the line's self. */
  public List<Part> parts() {
    return weights.entrySet().stream()
        .map(it -> new Part(it.getKey(), it.getValue()))
        .filter(it -> it.self() > 0)
        .sorted(comparingLong(Part::self).reversed())
        .toList();
  }

  /** The kind that surely has most of the time, if one has. */
  public Optional<CostKind> leading() {
    double sure = 0.5 + STANDARD_ERRORS * Math.sqrt(0.25 / (double) Math.max(1, count));
    return parts().stream()
        .findFirst()
        .filter(
            it ->
                count >= FEWEST_SAMPLES
                    && it.kind() != CostKind.OTHER
                    && (double) it.self() >= sure * (double) weight)
        .map(Part::kind);
  }
}
