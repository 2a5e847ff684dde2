package dev.hotline.util;

import java.util.Arrays;

/** The flow of control between numbered nodes, which begins at node 0, and their dominators. */
public class Digraph {
  public static final int NONE = -1;

  private final int[][] successors;
  private final int[][] predecessors;
  private final int[] dominators;
  // In postorder, in which a dominator comes after all that it dominates.
  private final int[] ranks;

  /** Keeps the arrays. */
  public Digraph(int[][] successors) {
    this.successors = successors;
    this.predecessors = new int[successors.length][];
    this.dominators = new int[successors.length];
    this.ranks = new int[successors.length];
    int[] counts = new int[successors.length];
    for (int[] all : successors) {
      for (int next : all) {
        counts[next]++;
      }
    }
    Arrays.setAll(predecessors, node -> new int[counts[node]]);
    for (int node = 0; node < successors.length; node++) {
      for (int next : successors[node]) {
        predecessors[next][--counts[next]] = node;
      }
    }
    findDominators();
  }

  /** By the method of Cooper, Harvey and Kennedy. */
  private void findDominators() {
    int[] order = postorder();
    Arrays.fill(dominators, NONE);
    dominators[0] = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = order.length - 2; i >= 0; i--) {
        int common = NONE;
        for (int before : predecessors[order[i]]) {
          if (dominators[before] != NONE) {
            common = common == NONE ? before : meet(common, before);
          }
        }
        changed |= dominators[order[i]] != common;
        dominators[order[i]] = common;
      }
    }
    dominators[0] = NONE;
  }

  private int meet(int first, int second) {
    int one = first;
    int other = second;
    while (one != other) {
      if (ranks[one] < ranks[other]) {
        one = dominators[one];
      } else {
        other = dominators[other];
      }
    }
    return one;
  }

  private int[] postorder() {
    int[] order = new int[ranks.length];
    int[] stack = new int[ranks.length];
    // How many successors of each have been tried, plus 1 once it has been reached.
    int[] tried = new int[ranks.length];
    int count = 0;
    tried[0] = 1;
    for (int top = 0; top >= 0; ) {
      int at = stack[top];
      if (tried[at] > successors[at].length) {
        ranks[at] = count;
        order[count++] = at;
        top--;
      } else {
        int next = successors[at][tried[at]++ - 1];
        if (tried[next] == 0) {
          tried[next] = 1;
          stack[++top] = next;
        }
      }
    }
    return Arrays.copyOf(order, count);
  }

  public final int[] successors(int node) {
    return successors[node];
  }

  public final int[] predecessors(int node) {
    return predecessors[node];
  }

  /** The nearest node that every way to this one passes, or {@link #NONE}. */
  public final int dominator(int node) {
    return dominators[node];
  }

  /** The successor of a node that every way from it to a later one passes, or {@link #NONE}. */
  public final int wayTo(int from, int to) {
    int at = to;
    while (at != NONE && ranks[at] < ranks[from] && dominators[at] != from) {
      at = dominators[at];
    }
    return at != NONE && dominators[at] == from ? at : NONE;
  }
}
