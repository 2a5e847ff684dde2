package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.profile.When;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The weight of each stack in each stretch of time, and who is charged with it. From this the HTML
 * page sums up whichever time its reader selects.
 *
 * @param depths of each node of the tree, which come depth first, from a root that stands for all
 * @param nodePlaces for each node, an index into {@code places}
 * @param cells in the order of their nodes
 * @param grain how many of the timeline's buckets make one step of the cells' time
 * @param cutoff frames of this weight or less are left out, unless they are charged; 0 if none is
 */
@SuppressWarnings("ArrayRecordComponent") // Too many to box, and never compared.
public record TimedStacks(
    List<Place> places,
    int[] depths,
    int[] nodePlaces,
    List<Charge> charges,
    List<Cell> cells,
    int grain,
    long cutoff) {
  public static final int NONE = -1;

  /** A line of a method, or what has no lines. */
  public record Place(Routine routine, int line, boolean listed, boolean own) {}

  /**
   * What the tallies make of a sample.
   *
   * @param self the place that gets its self, or {@link #NONE}
   * @param row where that is no listed line, the row that gets it
   * @param cut whether a flame graph ends at {@code self}, as it does for {@code --charge-to}
   * @param own the listed own place that asked for it, or {@link #NONE}
   * @param callee the library's method through which that asked
   * @param library where no own line asked, the library that gets it
   * @param allocated the class of its objects
   */
  public record Charge(
      int self,
      @Nullable String row,
      boolean cut,
      int own,
      CostKind kind,
      @Nullable Method callee,
      @Nullable String library,
      @Nullable String allocated) {}

  /** The samples of one stack with one charge in one step of time. */
  public record Cell(int node, int charge, int step, long weight) {}

  /** Gives up frames, and then fine time, to have about {@code most} nodes and cells at most. */
  public static TimedStacks of(Charges plain, Charges blaming, OwnFrames frames, int most) {
    return new Builder(plain, blaming, frames).build(most);
  }

  private static final class Builder {
    private final Charges plain;
    private final Charges blaming;
    private final Blames blames;
    private final PlaceTree tree;
    private final List<Sample> samples;
    private final List<Charge> charges = new ArrayList<>();
    // For each sample.
    private final int[] chargeIds;
    private final long[] weights;
    private int[] ends;

    Builder(Charges plain, Charges blaming, OwnFrames frames) {
      this.plain = plain;
      this.blaming = blaming;
      this.blames = new Blames(plain, blaming, frames);
      this.tree = new PlaceTree(plain, blaming, frames.code());
      this.samples = plain.profile().samples();
      this.chargeIds = new int[samples.size()];
      this.weights = new long[samples.size()];
      this.ends = new int[samples.size()];
      Map<Charge, Integer> ids = new LinkedHashMap<>();
      for (int i = 0; i < ends.length; i++) {
        Sample sample = samples.get(i);
        chargeIds[i] = ids.computeIfAbsent(chargeOf(sample), added -> ids.size());
        weights[i] = sample.weight();
        ends[i] = tree.nodeOf(sample);
      }
      charges.addAll(ids.keySet());
    }

    private Charge chargeOf(Sample sample) {
      int self = plain.chargedStack(sample);
      int blamed = blaming.chargedStack(sample);
      boolean asked = blames.lineOf(sample) != null;
      return new Charge(
          self == StackTree.EMPTY ? NONE : tree.placeOfStack(self),
          plain.otherRow(sample),
          plain.shownStack(sample) != plain.stackOf(sample),
          asked ? tree.placeOfStack(blamed) : NONE,
          asked ? sample.kind() : CostKind.OTHER,
          asked ? blames.calleeOf(sample) : null,
          asked ? null : blames.libraryOf(sample),
          Allocations.classOf(sample, plain.profile()).orElse(null));
    }

    TimedStacks build(int most) {
      long cutoff = prune(most);
      long[] below = tree.weightsBelow(ends, weights);
      int[] sizes = new int[below.length];
      int[] numbers = new int[below.length];
      for (int node = below.length - 1; node > PlaceTree.ROOT; node--) {
        if (below[node] > 0) {
          numbers[node] = sizes[tree.caller(node)] + 1; // For now, counted from its caller's.
          sizes[tree.caller(node)] += sizes[node] + 1;
        }
      }
      int[] depths = new int[sizes[PlaceTree.ROOT] + 1];
      int[] places = new int[depths.length];
      for (int node = 1; node < below.length; node++) {
        if (below[node] > 0) {
          int caller = numbers[tree.caller(node)];
          numbers[node] += caller;
          depths[numbers[node]] = depths[caller] + 1;
          places[numbers[node]] = tree.place(node);
        }
      }
      Timeline timeline = plain.profile().timeline();
      int grain = samples.stream().allMatch(it -> it.when().size() > 0) ? 1 : Timeline.MAX_BUCKETS;
      List<Cell> cells = cells(numbers, timeline, grain);
      while (cells.size() > most && grain < Timeline.MAX_BUCKETS) {
        grain *= 2;
        cells = cells(numbers, timeline, grain);
      }
      return new TimedStacks(tree.places(), depths, places, charges, cells, grain, cutoff);
    }

    /** Shortening adds nodes too, so it may have to go further. Returns the cutoff. */
    private long prune(int most) {
      int[] whole = ends;
      long[] below = tree.weightsBelow(whole, weights);
      if (below.length <= most) {
        return 0;
      }
      long[] sorted = Arrays.stream(below).sorted().toArray();
      long cutoff = 0;
      for (int kept = most / 2; kept > 0 && nodesInUse() > most; kept /= 2) {
        cutoff = sorted[sorted.length - 1 - kept];
        ends = new int[whole.length];
        for (int i = 0; i < ends.length; i++) {
          Charge charge = charges.get(chargeIds[i]);
          ends[i] = tree.shortened(whole[i], below, cutoff, charge.self(), charge.own());
        }
      }
      return cutoff;
    }

    private long nodesInUse() {
      return Arrays.stream(tree.weightsBelow(ends, weights)).filter(it -> it > 0).count();
    }

    private List<Cell> cells(int[] numbers, Timeline timeline, int grain) {
      PairIds keys = new PairIds();
      Longs sums = new Longs();
      for (int i = 0; i < ends.length; i++) {
        When when = samples.get(i).when();
        for (int part = 0; part < Math.max(1, when.size()) && weights[i] > 0; part++) {
          int step = when.size() == 0 ? 0 : timeline.bucketOf(when.slice(part)) / grain;
          int id = keys.id(numbers[ends[i]], (long) chargeIds[i] << 32 | step);
          if (id == sums.size()) {
            sums.add(0);
          }
          sums.set(id, sums.get(id) + (when.size() == 0 ? weights[i] : when.weight(part)));
        }
      }
      return IntStream.range(0, keys.size())
          .filter(id -> sums.get(id) > 0)
          .mapToLong(id -> keys.first(id) << 32 | id)
          .sorted()
          .mapToObj(
              key -> {
                long rest = keys.second((int) key);
                return new Cell(
                    (int) (key >> 32), (int) (rest >> 32), (int) rest, sums.get((int) key));
              })
          .toList();
    }
  }
}
