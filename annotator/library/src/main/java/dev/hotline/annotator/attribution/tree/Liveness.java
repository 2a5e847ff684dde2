package dev.hotline.annotator.attribution.tree;

import java.util.BitSet;

/**
 * Which bytecodes of a scope are in the compiled code. C2 puts a trap in place of an arm that has
 * never run. It keeps a record of every call that it does not inline, and of every {@code throw}.
 */
final class Liveness {
  private final MethodFacts facts;
  private final BytecodeFlow graph;
  private final BitSet recorded = new BitSet();
  private final BitSet proven = new BitSet();
  private final BitSet useful = new BitSet();
  private final BitSet live = new BitSet();
  private final BitSet sure = new BitSet();

  // Two bits for each if, one for each of its successors.
  private final BitSet cut = new BitSet();
  private final BitSet doubted = new BitSet();
  private final int[] stack;

  Liveness(MethodFacts facts, Scope scope) {
    this.facts = facts;
    this.graph = facts.graph();
    this.stack = new int[facts.code().size()];
    prove(0);
    for (BytecodeSite site : scope.recorded()) {
      if (site.position() >= 0) {
        recorded.set(site.position());
        prove(site.position());
      }
    }
    findUseful(scope);
    for (BytecodeSite site : scope.recorded()) {
      if (site.hasTrap() && site.position() >= 0 && facts.plainAction(site.position()).isIf()) {
        cutAnArm(site);
      }
    }
    spread(live, cut);
    doubted.or(cut);
    spread(sure, doubted);
    proveOnwards();
  }

  private void prove(int position) {
    for (int at = position; at != BytecodeFlow.NONE && !proven.get(at); at = graph.dominator(at)) {
      proven.set(at);
    }
  }

  /** Those that lead to a return or a record, with no call on the way that would have left one. */
  private void findUseful(Scope scope) {
    int top = 0;
    for (int position = 0; position < stack.length; position++) {
      if (proven.get(position) || facts.plainAction(position) == Action.RETURN) {
        useful.set(position);
        stack[top++] = position;
      }
    }
    while (top > 0) {
      for (int before : graph.predecessors(stack[--top])) {
        if (!useful.get(before) && !scope.needsRecord(before)) {
          useful.set(before);
          stack[top++] = before;
        }
      }
    }
  }

  private void cutAnArm(BytecodeSite test) {
    int position = test.position();
    int[] arms = graph.successors(position);
    if (arms.length != 2 || !useful.get(arms[0]) || !useful.get(arms[1])) {
      return;
    }
    boolean jumped = proven.get(arms[0]) && graph.isOnlyFrom(arms[0], position);
    boolean fell = proven.get(arms[1]) && graph.isOnlyFrom(arms[1], position);
    int trapped = jumped != fell ? arms[fell ? 0 : 1] : test.trapped();
    if (jumped && fell) {
      return;
    } else if (trapped != BytecodeFlow.NONE) {
      cut.set(2 * position + (trapped == arms[0] ? 0 : 1));
    } else {
      // The code that one arm skips is the one in doubt, and not that in which both meet.
      doubted.set(2 * position, graph.isOnlyFrom(arms[0], position));
      doubted.set(2 * position + 1, graph.isOnlyFrom(arms[1], position));
    }
  }

  /** Finds what can be reached from the proven bytecodes with some edges closed. */
  private void spread(BitSet reached, BitSet closed) {
    int top = 0;
    for (int at = proven.nextSetBit(0); at >= 0; at = proven.nextSetBit(at + 1)) {
      reached.set(at);
      stack[top++] = at;
    }
    while (top > 0) {
      int at = stack[--top];
      int[] next = graph.successors(at);
      for (int arm = 0; arm < next.length; arm++) {
        if (useful.get(next[arm]) && !reached.get(next[arm]) && isOpen(at, arm, closed)) {
          reached.set(next[arm]);
          stack[top++] = next[arm];
        }
      }
    }
  }

  private static boolean isOpen(int position, int arm, BitSet closed) {
    return arm > 1 || !closed.get(2 * position + arm);
  }

  /** What has only one way on ran as surely as that which leads to it. So did an only return. */
  private void proveOnwards() {
    int returns = 0;
    int exit = BytecodeFlow.NONE;
    for (int at = live.nextSetBit(0); at >= 0; at = live.nextSetBit(at + 1)) {
      if (facts.plainAction(at) == Action.RETURN) {
        returns++;
        exit = at;
      }
    }
    prove(returns == 1 ? exit : 0);
    for (int at = proven.nextSetBit(0); at >= 0; at = proven.nextSetBit(at + 1)) {
      int ways = 0;
      int only = BytecodeFlow.NONE;
      for (int next : graph.successors(at)) {
        if (leads(at, next)) {
          ways++;
          only = next;
        }
      }
      proven.set(ways == 1 ? only : at);
    }
  }

  /** Whether the code can go from a bytecode to one of its successors. */
  boolean leads(int from, int to) {
    return live.get(from)
        && live.get(to)
        && !(cut.get(2 * from) && graph.successors(from)[0] == to)
        && !(cut.get(2 * from + 1) && graph.successors(from)[1] == to);
  }

  Certainty certaintyOf(int position) {
    if (!live.get(position)) {
      return Certainty.DEAD;
    }
    return proven.get(position)
        ? Certainty.PROVEN
        : sure.get(position) ? Certainty.POSSIBLE : Certainty.DOUBTFUL;
  }

  /** Whether a bytecode is a node of the tree's graph. Most only move values about. */
  boolean isNode(int position) {
    Action action = facts.plainAction(position);
    return recorded.get(position)
        || graph.successors(position).length != 1
        || graph.successors(position)[0] <= position
        || (action.makesCode() && action != Action.GOTO);
  }
}
