package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The samples of one recording as a tree of physical frames. */
final class CallTree {
  private final NavigableMap<Integer, Node> nodes = new TreeMap<>();

  /** What a walk asks about each part of a stack. The meters run for all that lies under it. */
  interface Visitor {
    /**
     * For the frame that has called the physical frame {@code stack}, whose code took {@code self}.
     */
    List<InclusiveWeight> calls(int stack, long self);

    /** For the frame that was running. */
    List<InclusiveWeight> runs(Sample sample);
  }

  private static final class Node {
    private final List<Sample> samples = new ArrayList<>();
    private final Deque<Integer> callees = new ArrayDeque<>(1);
    private List<InclusiveWeight> totals = List.of();
    private long self;
    private long total;
  }

  CallTree(StackTree stacks, List<Sample> samples) {
    for (Sample sample : samples) {
      Node node = node(stacks.physical(sample.stack()));
      node.samples.add(sample);
      node.self += sample.weight();
      node.total += sample.weight();
    }
    // A caller's id is less than its callee's, so each node is whole when it is passed on.
    Integer stack = nodes.floorKey(Integer.MAX_VALUE);
    for (; stack != null && stack != StackTree.EMPTY; stack = nodes.lowerKey(stack)) {
      Node caller = node(stacks.physical(stacks.caller(stack)));
      caller.total += node(stack).total;
      caller.callees.add(stack);
    }
  }

  private Node node(int stack) {
    return nodes.computeIfAbsent(stack, id -> new Node());
  }

  /** Walks the tree, once. It is a loop, so a deep stack is safe. */
  void walk(Visitor visitor) {
    Deque<Node> open = new ArrayDeque<>(List.of(node(StackTree.EMPTY)));
    while (!open.isEmpty()) {
      Integer callee = open.element().callees.poll();
      if (callee == null) {
        open.pop().totals.forEach(InclusiveWeight::exit);
        continue;
      }
      Node node = node(callee);
      node.totals = visitor.calls(callee, node.self);
      node.totals.forEach(total -> total.enter(node.total));
      open.push(node);
      for (Sample sample : node.samples) {
        List<InclusiveWeight> totals = visitor.runs(sample);
        totals.forEach(total -> total.enter(sample.weight()));
        totals.forEach(InclusiveWeight::exit);
      }
    }
  }
}
