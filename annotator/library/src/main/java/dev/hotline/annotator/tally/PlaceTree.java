package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.tally.TimedStacks.Place;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.PairIds;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A profile's stacks with one frame for each line, whatever its bytecode and its tier. Samples that
 * show no listed line are under a root such as {@code [GC]}. A node comes after its caller.
 */
final class PlaceTree {
  static final int ROOT = 0;

  private static final int GLUE = -1;

  private final Charges charges;
  private final StackTree stacks;
  private final Map<Place, Integer> places = new LinkedHashMap<>();
  private final PairIds nodes = new PairIds();
  private final int[] placeOfFrame;
  private final BitSet throughListed = new BitSet();
  // For each root, the node of each stack that has been asked for.
  private final Map<Integer, int[]> known = new HashMap<>();
  private final int[] path;

  PlaceTree(Charges charges, Charges blaming, OwnCode own) {
    this.charges = charges;
    this.stacks = charges.stacks();
    this.placeOfFrame = new int[stacks.frames().size()];
    this.path = new int[stacks.size()];
    nodes.id(ROOT, rowPlace("All"));
    BitSet listed = new BitSet();
    for (int id = 0; id < placeOfFrame.length; id++) {
      Frame frame = stacks.frames().get(id);
      Site site = charges.sites().of(id);
      listed.set(id, charges.listedSite(id) != null || blaming.listedSite(id) != null);
      placeOfFrame[id] =
          Routine.isGlue(frame, site)
              ? GLUE
              : idOf(
                  new Place(
                      Routine.of(frame, site),
                      site == null ? Frame.NO_LINE : site.line(),
                      listed.get(id),
                      site != null && own.has(site.method())));
    }
    for (int stack = 1; stack < stacks.size(); stack++) {
      if (listed.get(stacks.frameId(stack)) || throughListed.get(stacks.caller(stack))) {
        throughListed.set(stack);
      }
    }
  }

  private int idOf(Place place) {
    return places.computeIfAbsent(place, added -> places.size());
  }

  private int rowPlace(String name) {
    return idOf(new Place(new Routine(new Method("", name, ""), null), 0, false, false));
  }

  List<Place> places() {
    return List.copyOf(places.keySet());
  }

  int size() {
    return nodes.size();
  }

  int caller(int node) {
    return (int) nodes.first(node);
  }

  int place(int node) {
    return (int) nodes.second(node);
  }

  int placeOfStack(int stack) {
    return placeOfFrame[stacks.frameId(stack)];
  }

  int nodeOf(Sample sample) {
    String row = charges.otherRow(sample);
    int stack = charges.stackOf(sample);
    boolean filtered = Charges.FILTERED_OUT.equals(row);
    if (row == null || (filtered && throughListed.get(stack))) {
      return under(ROOT, stack);
    }
    int root = nodes.id(ROOT, rowPlace("[" + row + "]"));
    return filtered || charges.isAgent(sample) ? root : under(root, stack);
  }

  private int under(int root, int stack) {
    int[] nodeOf = known.computeIfAbsent(root, it -> new int[stacks.size()]);
    int depth = 0;
    int at = stack;
    for (; at != StackTree.EMPTY && nodeOf[at] == ROOT; at = stacks.caller(at)) {
      path[depth++] = at;
    }
    int node = at == StackTree.EMPTY ? root : nodeOf[at];
    while (depth > 0) {
      at = path[--depth];
      node = placeOfStack(at) == GLUE ? node : nodes.id(node, placeOfStack(at));
      nodeOf[at] = node;
    }
    return node;
  }

  /** The weight of each node with all that it calls, from that of some nodes alone. */
  long[] weightsBelow(int[] ends, long[] weights) {
    long[] below = new long[size()];
    for (int i = 0; i < ends.length; i++) {
      below[ends[i]] += weights[i];
    }
    for (int node = below.length - 1; node > ROOT; node--) {
      below[caller(node)] += below[node];
    }
    return below;
  }

  /** A stack in which one gap stands for the light frames, other than those at some places. */
  int shortened(int node, long[] below, long cutoff, int... keptPlaces) {
    Deque<Integer> kept = new ArrayDeque<>();
    int at = node;
    for (; caller(at) != ROOT && below[at] <= cutoff; at = caller(at)) {
      int place = place(at);
      if (Arrays.stream(keptPlaces).anyMatch(it -> it == place) && !kept.contains(place)) {
        kept.push(place);
      }
    }
    if (at != node) {
      at = nodes.id(at, rowPlace("[Frames left out]"));
    }
    for (int place : kept) {
      at = nodes.id(at, place);
    }
    return at;
  }
}
