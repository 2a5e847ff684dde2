package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Allocated;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The objects of one line: their classes, and for those that are live, when they were made. */
public final class Allocations {
  private final Map<String, Long> classes = new TreeMap<>();
  private final long[] quarters = new long[Allocated.QUARTERS];
  private long weight;
  private long aged;
  private long agedCount;
  private long lastReplacing;
  private long unconfirmed;

  /** The bytes of one class, which is named as in Java. */
  public record OfClass(String name, long self) {}

  /** That of a sampled object, if the recording names it. */
  static Optional<String> classOf(Sample sample, Profile profile) {
    return profile.event().isInBytes() && sample.stack() != StackTree.EMPTY
        ? Allocated.classOf(profile.stacks().frame(sample.stack()))
        : Optional.empty();
  }

  void add(Sample sample, Profile profile) {
    if (!profile.event().isInBytes() || sample.stack() == StackTree.EMPTY) {
      return;
    }
    Frame top = profile.stacks().frame(sample.stack());
    Optional<String> type = Allocated.classOf(top);
    type.ifPresent(name -> classes.merge(name, sample.weight(), Long::sum));
    if (profile.event() != Event.LIVE) {
      return;
    }
    weight += sample.weight();
    if (profile.recordings().get(sample.recording()).run().has(Fact.UNCONFIRMED)) {
      unconfirmed += sample.weight();
    }
    if (type.isPresent() && Allocated.hasAge(top)) {
      int quarter = Allocated.quarterOf(top);
      quarters[quarter] += sample.weight();
      aged += sample.weight();
      agedCount += sample.count();
      boolean last = quarter == quarters.length - 1;
      lastReplacing += last && Allocated.replaces(top) ? sample.weight() : 0;
    }
  }

  /** Largest first. There are none where the recording does not name them. */
  public List<OfClass> classes() {
    return classes.entrySet().stream()
        .map(it -> new OfClass(it.getKey(), it.getValue()))
        .sorted(comparingLong(OfClass::self).reversed())
        .toList();
  }

  /** The live bytes that each quarter of the recording made, or none where that is not known. */
  public List<Long> byQuarter() {
    return aged == 0 ? List.of() : Arrays.stream(quarters).boxed().toList();
  }

  /** It is empty for a line with no live bytes. */
  public Optional<Growth> growth() {
    if (weight == 0) {
      return Optional.empty();
    } else if (unconfirmed > 0) {
      return Optional.of(Growth.UNCONFIRMED);
    } else if (aged < weight) {
      return Optional.of(Growth.UNKNOWN);
    }
    double[] samples =
        Arrays.stream(quarters)
            .mapToDouble(bytes -> (double) agedCount * (double) bytes / (double) aged)
            .toArray();
    return Optional.of(Growth.of(samples, 2 * lastReplacing >= quarters[quarters.length - 1]));
  }
}
