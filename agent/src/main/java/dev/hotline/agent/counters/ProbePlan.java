package dev.hotline.agent.counters;

import static dev.hotline.agent.counters.Edge.OUTSIDE;

import dev.hotline.agent.counters.Edge.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Picks the edges that get a counter. As much flows out of a block as into it, so the counts on a
 * spanning tree follow from the rest. The tree takes the edges that no probe can see, and then the
 * hottest.
 */
final class ProbePlan {
  /** The counter that takes the exceptions which need no counting. */
  static final int SPARE = 0;

  private static final double TRIPS = 8;
  private static final double RARELY = 0.01;
  private static final double CALLS = 0.5;
  private static final int MAX_DEPTH = 20;

  // A probe on a jump to a join costs a jump of its own.
  private static final double SPLIT = 1.25;

  private final List<Edge> edges = new ArrayList<>();
  private int counters = SPARE + 1;

  ProbePlan(FlowGraph graph) {
    List<LineBlock> blocks = graph.blocks();
    addEdges(blocks);
    List<Edge> hottestFirst = new ArrayList<>(edges);
    hottestFirst.sort(Comparator.comparingDouble(edge -> -edge.weight));
    int[] sets = IntStream.rangeClosed(0, blocks.size()).toArray();
    for (Edge edge : hottestFirst) {
      int from = find(sets, edge.from + 1);
      int to = find(sets, edge.to + 1);
      if (edge.kind == Kind.THROW || from == to) {
        edge.counter = counters++;
      } else {
        sets[from] = to;
      }
    }
  }

  private static int find(int[] sets, int member) {
    int at = member;
    while (sets[at] != at) {
      sets[at] = sets[sets[at]];
      at = sets[at];
    }
    return at;
  }

  private void addEdges(List<LineBlock> blocks) {
    int[] depths = loopDepths(blocks);
    BitSet spinning = headsOfLoopsWithoutCalls(blocks);
    double[] frequencies = new double[blocks.size()];
    frequencies[0] = 1;
    edges.add(new Edge(Kind.ENTER, OUTSIDE, 0, 1));
    for (LineBlock block : blocks) {
      int at = block.index;
      if (block.isHandler) {
        frequencies[at] += RARELY;
        edges.add(new Edge(Kind.CATCH, OUTSIDE, at, 0));
      }
      boolean head = lastJumpBackTo(block) >= 0;
      double frequency = frequencies[at] * (head && depths[at] < MAX_DEPTH ? TRIPS : 1);
      double shares = block.successors.stream().mapToDouble(to -> share(depths, block, to)).sum();
      for (LineBlock to : block.successors) {
        double taken = frequency * share(depths, block, to) / shares;
        frequencies[to.index] += taken;
        boolean split = block.successors.size() > 1 && to.entrances() > 1;
        edges.add(new Edge(Kind.JUMP, at, to.index, taken * (split ? SPLIT : 1)));
      }
      if (block.successors.isEmpty()
          || block.earlyExit == EarlyExit.MAY_NOT_RETURN
          || spinning.get(at)) {
        edges.add(new Edge(Kind.LEAVE, at, OUTSIDE, Double.POSITIVE_INFINITY));
      } else if (block.earlyExit == EarlyExit.THROWS) {
        edges.add(new Edge(Kind.THROW, at, OUTSIDE, 0));
      }
    }
  }

  /**
   * A thread may be in such a loop when the counts are read. With no edge out of the method there,
   * the lines before the loop would lack that call, or those after it would have it.
   */
  private static BitSet headsOfLoopsWithoutCalls(List<LineBlock> blocks) {
    BitSet heads = new BitSet();
    int head = -1;
    int end = -1;
    for (LineBlock block : blocks) {
      int back = lastJumpBackTo(block);
      if (block.index > end && back >= 0) {
        head = block.index;
        heads.set(head);
      }
      end = Math.max(end, back);
      if (block.index <= end && block.earlyExit == EarlyExit.MAY_NOT_RETURN) {
        heads.clear(head);
      }
    }
    return heads;
  }

  private static int lastJumpBackTo(LineBlock head) {
    return head.predecessors.stream()
        .mapToInt(from -> from.index)
        .filter(from -> from >= head.index)
        .max()
        .orElse(-1);
  }

  /** A guess at how a branch goes. Code for errors and behind a static flag seldom runs. */
  private static double share(int[] depths, LineBlock from, LineBlock to) {
    if (to.last.getOpcode() == Opcodes.ATHROW
        || (to.index == from.index + 1 && testsStaticFlag(from))) {
      return RARELY;
    }
    boolean callsAside = to.earlyExit == EarlyExit.MAY_NOT_RETURN && to.entrances() == 1;
    return depths[to.index] < depths[from.index] ? 1 / TRIPS : callsAside ? CALLS : 1;
  }

  private static boolean testsStaticFlag(LineBlock block) {
    AbstractInsnNode before = block.last.getPrevious();
    return block.last.getOpcode() == Opcodes.IFEQ
        && before != null
        && before.getOpcode() == Opcodes.GETSTATIC;
  }

  private static int[] loopDepths(List<LineBlock> blocks) {
    int[] depths = new int[blocks.size() + 1];
    for (LineBlock head : blocks) {
      int end = lastJumpBackTo(head);
      if (end >= 0) {
        depths[head.index]++;
        depths[end + 1]--;
      }
    }
    for (int index = 1; index < depths.length; index++) {
      depths[index] += depths[index - 1];
    }
    return depths;
  }

  /** The first is the method's entry. */
  List<Edge> edges() {
    return edges;
  }

  int counters() {
    return counters;
  }
}
