package dev.hotline.agent.counters;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** For each block, the nearest one that control has to pass on the way there. */
final class Dominators {
  static final int NONE = -1;

  private Dominators() {}

  /** By block index. The first block, and any that cannot be reached, have {@link #NONE}. */
  static int[] of(List<LineBlock> blocks) {
    List<LineBlock> postorder = postorder(blocks);
    int[] rank = new int[blocks.size()];
    for (int i = 0; i < postorder.size(); i++) {
      rank[postorder.get(i).index] = i;
    }
    int[] nearest = new int[blocks.size()];
    Arrays.fill(nearest, NONE);
    nearest[0] = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = postorder.size() - 2; i >= 0; i--) {
        LineBlock block = postorder.get(i);
        int common =
            meet(meet(NONE, block.predecessors, nearest, rank), block.throwers, nearest, rank);
        changed |= nearest[block.index] != common;
        nearest[block.index] = common;
      }
    }
    nearest[0] = NONE;
    return nearest;
  }

  private static int meet(int start, List<LineBlock> others, int[] nearest, int[] rank) {
    int common = start;
    for (LineBlock other : others) {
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

  private static List<LineBlock> postorder(List<LineBlock> blocks) {
    List<List<LineBlock>> next = new ArrayList<>();
    blocks.forEach(block -> next.add(new ArrayList<>(block.successors)));
    blocks.forEach(
        handler -> handler.throwers.forEach(thrower -> next.get(thrower.index).add(handler)));
    List<LineBlock> order = new ArrayList<>();
    boolean[] seen = new boolean[blocks.size()];
    Deque<LineBlock> path = new ArrayDeque<>(List.of(blocks.get(0)));
    Deque<Iterator<LineBlock>> ways = new ArrayDeque<>(List.of(next.get(0).iterator()));
    seen[0] = true;
    while (!path.isEmpty()) {
      if (!ways.element().hasNext()) {
        ways.pop();
        order.add(path.pop());
        continue;
      }
      LineBlock block = ways.element().next();
      if (!seen[block.index]) {
        seen[block.index] = true;
        path.push(block);
        ways.push(next.get(block.index).iterator());
      }
    }
    return order;
  }
}
