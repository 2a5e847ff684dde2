package dev.hotline.annotator.tally;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.locate.Spans;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.profile.Timed;
import dev.hotline.format.CompiledCode;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;

/** A profile summed by piece of compiled code, and in each by instruction. */
public final class CodeTally {
  private final Overview overview;
  private final Sites sites;
  private final List<CodeCost> codes = new ArrayList<>();
  private final Charges charges;
  private final Map<Id, List<Sample>> samples = new LinkedHashMap<>();
  private long unlisted;

  /**
   * The samples of one piece of compiled code, and of the stubs that it calls.
   *
   * @param byAddress they add up to {@code self}
   */
  public record CodeCost(
      int recording,
      CompiledCode code,
      FrameKind tier,
      long self,
      SortedMap<Long, Long> byAddress) {
    /** The weight of its hottest instruction. */
    public long hottest() {
      return byAddress.values().stream().max(Long::compare).orElse(0L);
    }
  }

  /** The part of a line's self that is in one piece of code, at which addresses and when. */
  public record Share(
      CodeCost code, SourceFile file, int line, long self, Set<Long> addresses, Timed times) {}

  private record Id(int recording, CompiledCode code) {}

  /**
   * Code is listed whole if the view lists one of its lines, and its threshold applies to the code.
   */
  public CodeTally(Charges viewed) {
    Profile profile = viewed.profile();
    View view = viewed.view();
    this.overview = viewed.overview();
    this.sites = viewed.sites();
    this.charges = viewed.listing(view.withoutThreshold());
    double weight = 0;
    for (Sample sample : profile.samples()) {
      weight += (double) sample.weight();
      CompiledCode code = profile.readableCodeOf(sample);
      if (charges.chargedStack(sample) == StackTree.EMPTY) {
        continue;
      }
      unlisted += sample.weight();
      if (code != null) {
        samples
            .computeIfAbsent(new Id(sample.recording(), code), id -> new ArrayList<>())
            .add(sample);
      }
    }
    for (Map.Entry<Id, List<Sample>> entry : samples.entrySet()) {
      CodeCost cost = sum(entry.getKey(), entry.getValue(), profile.stacks());
      if (100.0 * (double) cost.self() / weight >= view.thresholdPercent()
          && entry.getValue().stream().anyMatch(sample -> charges.otherRow(sample) == null)) {
        codes.add(cost);
        unlisted -= cost.self();
      }
    }
    codes.sort(Comparator.comparingLong(CodeCost::self).reversed());
  }

  private static CodeCost sum(Id id, List<Sample> samples, StackTree stacks) {
    SortedMap<Long, Long> byAddress = new TreeMap<>();
    samples.forEach(sample -> byAddress.merge(sample.address(), sample.weight(), Long::sum));
    int stack = samples.get(0).stack();
    while (stacks.caller(stack) != StackTree.EMPTY && !stacks.frame(stack).kind().isPhysical()) {
      stack = stacks.caller(stack);
    }
    long self = samples.stream().mapToLong(Sample::weight).sum();
    return new CodeCost(id.recording(), id.code(), stacks.frame(stack).kind(), self, byAddress);
  }

  public Overview overview() {
    return overview;
  }

  /** Hottest first. */
  public List<CodeCost> codes() {
    return List.copyOf(codes);
  }

  /** The listed lines' shares of the listed code, hottest first. */
  public List<Share> shares() {
    List<Share> shares = new ArrayList<>();
    for (CodeCost code : codes) {
      Map<SourceLine, List<Sample>> byLine = new LinkedHashMap<>();
      for (Sample sample : samplesOf(code)) {
        Site site = charges.chargedSite(sample);
        if (site != null) {
          byLine.computeIfAbsent(site.sourceLine(), line -> new ArrayList<>()).add(sample);
        }
      }
      byLine.forEach(
          (line, own) ->
              shares.add(
                  new Share(
                      code,
                      line.file(),
                      line.number(),
                      own.stream().mapToLong(Sample::weight).sum(),
                      own.stream().map(Sample::address).collect(toCollection(TreeSet::new)),
                      timesOf(own))));
    }
    shares.sort(Comparator.comparingLong(Share::self).reversed());
    return shares;
  }

  /** Gives the samples at an address of some code. */
  public LongFunction<Timed> timesIn(CodeCost code) {
    Map<Long, List<Sample>> byAddress =
        samplesOf(code).stream().collect(groupingBy(Sample::address));
    return address -> timesOf(byAddress.getOrDefault(address, List.of()));
  }

  private List<Sample> samplesOf(CodeCost code) {
    return samples.getOrDefault(new Id(code.recording(), code.code()), List.of());
  }

  private static Timed timesOf(List<Sample> some) {
    return timeline -> {
      long[] weights = new long[timeline.buckets()];
      some.forEach(sample -> timeline.spread(sample, weights));
      return weights;
    };
  }

  /** The weight that is on a Java line and in none of {@link #codes}. */
  public long unlisted() {
    return unlisted;
  }

  /** Where a frame of some listed code is in the source, outermost first. */
  public List<Site> sitesOf(Frame frame, CodeCost code) {
    return sites.of(frame, code.recording(), code.code().id());
  }

  public Spans spans() {
    return sites.spans();
  }
}
