package dev.hotline.agent.counters;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** For each segment, the nearest one that control has to pass on the way there. */
final class Dominators {
  static final int NONE = -1;

  private Dominators() {}

  /** By segment index. The first segment, and any that cannot be reached, have {@link #NONE}. */
  static int[] of(List<Segment> segments) {
    List<Segment> postorder = postorder(segments);
    int[] rank = new int[segments.size()];
    for (int i = 0; i < postorder.size(); i++) {
      rank[postorder.get(i).index] = i;
    }
    int[] nearest = new int[segments.size()];
    Arrays.fill(nearest, NONE);
    nearest[0] = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = postorder.size() - 2; i >= 0; i--) {
        Segment segment = postorder.get(i);
        int common =
            meet(meet(NONE, segment.predecessors, nearest, rank), segment.throwers, nearest, rank);
        changed |= nearest[segment.index] != common;
        nearest[segment.index] = common;
      }
    }
    nearest[0] = NONE;
    return nearest;
  }

  private static int meet(int start, List<Segment> others, int[] nearest, int[] rank) {
    int common = start;
    for (Segment other : others) {
      for (int at = other.index; nearest[at] != NONE && common != at; ) {
        if (common == NONE) {
          common = at;
        } else if (rank[at] < rank[common]) {
          at = nearest[at];
        } else {
          common = nearest[common];
        }
      }
    }
    return common;
  }

  private static List<Segment> postorder(List<Segment> segments) {
    List<List<Segment>> next = new ArrayList<>();
    segments.forEach(segment -> next.add(new ArrayList<>(segment.successors)));
    segments.forEach(
        handler -> handler.throwers.forEach(thrower -> next.get(thrower.index).add(handler)));
    List<Segment> order = new ArrayList<>();
    boolean[] seen = new boolean[segments.size()];
    Deque<Segment> path = new ArrayDeque<>(List.of(segments.get(0)));
    Deque<Iterator<Segment>> ways = new ArrayDeque<>(List.of(next.get(0).iterator()));
    seen[0] = true;
    while (!path.isEmpty()) {
      if (!ways.element().hasNext()) {
        ways.pop();
        order.add(path.pop());
        continue;
      }
      Segment segment = ways.element().next();
      if (!seen[segment.index]) {
        seen[segment.index] = true;
        path.push(segment);
        ways.push(next.get(segment.index).iterator());
      }
    }
    return order;
  }
}
