package dev.hotline.agent.counters;

import static java.util.stream.Collectors.toSet;

import dev.hotline.util.Digraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;

/**
 * Works out a method's invocations and the executions of its lines from its counters.
 *
 * <p>A line ran as often as its most frequent block, so a loop's header counts each test, and a
 * statement that comes back to its first line counts once. Copies of a line, such as those of a
 * {@code finally} block, are added up. They are told by neither being on the way to the other.
 */
final class CountSolver {
  private final int[] from;
  private final int[] to;
  private final int[] counters;
  private final int[] lines;
  private final int[] copies;

  // Pairs of a block and its one edge that is unknown at that point.
  private final int[] steps;

  CountSolver(FlowGraph graph, ProbePlan plan) {
    List<Edge> edges = plan.edges();
    List<LineBlock> blocks = graph.blocks();
    this.from = edges.stream().mapToInt(edge -> edge.from).toArray();
    this.to = edges.stream().mapToInt(edge -> edge.to).toArray();
    this.counters = edges.stream().mapToInt(edge -> edge.counter).toArray();
    this.lines = blocks.stream().mapToInt(block -> block.line).toArray();
    this.copies = findCopies(graph.withExceptions());
    dropBorrowedLines(blocks);
    this.steps = orderSteps();
  }

  /** Takes the line from code that bears it, and yet is no execution of what is written there. */
  private void dropBorrowedLines(List<LineBlock> blocks) {
    Set<Integer> catching =
        blocks.stream().filter(at -> at.isHandler).map(at -> at.line).collect(toSet());
    for (LineBlock block : blocks) {
      LineBlock first = blocks.get(copies[block.index]);
      // Where the arms of a conditional expression join, the code bears the last arm's line.
      boolean joinsArms = !first.beginsLine;
      // The jump over a catch block bears the line on which that block ends.
      boolean skipsCatch = first.first.getOpcode() == Opcodes.GOTO && catching.contains(first.line);
      boolean retries = block.matchesPatterns && block != first;
      if (joinsArms || skipsCatch || retries) {
        lines[block.index] = 0;
      }
    }
  }

  /** For each block, the first one of its line that control has to pass on the way there. */
  private int[] findCopies(Digraph flow) {
    int[] first = new int[lines.length];
    Arrays.setAll(first, index -> index);
    int[] sorted = lines.clone();
    Arrays.sort(sorted);

    for (int index = 0; index < lines.length; index++) {
      int found = Arrays.binarySearch(sorted, lines[index]);
      boolean shared =
          (found > 0 && sorted[found - 1] == lines[index])
              || (found + 1 < sorted.length && sorted[found + 1] == lines[index]);
      for (int at = flow.dominator(index); shared && at != Digraph.NONE; at = flow.dominator(at)) {
        first[index] = lines[at] == lines[index] ? at : first[index];
      }
    }
    return first;
  }

  /** Takes the tree apart from its leaves. The sum of a node's unknown edges names the last one. */
  private int[] orderSteps() {
    int[] unknown = new int[lines.length];
    int[] edgeSums = new int[lines.length];
    for (int edge = 0; edge < counters.length; edge++) {
      for (int end :
          counters[edge] == Edge.DERIVED ? new int[] {from[edge], to[edge]} : new int[0]) {
        if (end != Edge.OUTSIDE) {
          unknown[end]++;
          edgeSums[end] += edge;
        }
      }
    }
    Deque<Integer> leaves = new ArrayDeque<>();
    for (int block = 0; block < unknown.length; block++) {
      leaves.add(block);
    }
    List<Integer> order = new ArrayList<>();
    while (!leaves.isEmpty()) {
      int leaf = leaves.remove();
      if (unknown[leaf] == 1) {
        int edge = edgeSums[leaf];
        int other = from[edge] == leaf ? to[edge] : from[edge];
        order.addAll(List.of(leaf, edge));
        unknown[leaf] = 0;
        if (other != Edge.OUTSIDE) {
          unknown[other]--;
          edgeSums[other] -= edge;
          leaves.add(other);
        }
      }
    }
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** How often each edge was taken. The first is the method's entry. */
  long[] edgeCounts(long[] values) {
    long[] counts = new long[counters.length];
    long[] surplus = new long[lines.length + 1];
    for (int edge = 0; edge < counts.length; edge++) {
      if (counters[edge] != Edge.DERIVED) {
        take(edge, values[counters[edge]], counts, surplus);
      }
    }
    for (int step = 0; step < steps.length; step += 2) {
      int edge = steps[step + 1];
      long left = surplus[steps[step] + 1];
      take(edge, from[edge] == steps[step] ? left : -left, counts, surplus);
    }
    return counts;
  }

  private void take(int edge, long count, long[] counts, long[] surplus) {
    counts[edge] = count;
    surplus[from[edge] + 1] -= count;
    surplus[to[edge] + 1] += count;
  }

  /**
   * The executions of each line. A thread in mid-method can make one seem below zero, which is 0.
   */
  SortedMap<Integer, Long> lineCounts(long[] edgeCounts) {
    long[] entered = new long[lines.length];
    for (int edge = 0; edge < edgeCounts.length; edge++) {
      if (to[edge] != Edge.OUTSIDE) {
        entered[to[edge]] += edgeCounts[edge];
      }
    }
    long[] most = new long[lines.length];
    for (int block = 0; block < lines.length; block++) {
      if (lines[block] > 0) {
        most[copies[block]] = Math.max(most[copies[block]], entered[block]);
      }
    }
    SortedMap<Integer, Long> counts = new TreeMap<>();
    for (int block = 0; block < lines.length; block++) {
      if (lines[block] > 0) {
        counts.merge(lines[block], most[block], Long::sum);
      }
    }
    return counts;
  }
}
