package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.MethodCode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The flow of control between one method's bytecodes, by their positions. Of exceptions, only a
 * {@code throw} to a handler of the same method is followed.
 */
final class BytecodeFlow {
  static final int NONE = -1;

  private final int[][] successors;
  private final int[][] predecessors;
  private final int[] dominators;

  // In postorder, in which a dominator comes after all that it dominates.
  private final int[] ranks;
  private int @Nullable [] loops;

  BytecodeFlow(MethodCode code) {
    int size = code.size();
    this.successors = new int[size][];
    this.predecessors = new int[size][];
    this.dominators = new int[size];
    this.ranks = new int[size];
    int[] counts = new int[size];
    for (int position = 0; position < size; position++) {
      int opcode = code.insn(position).getOpcode();
      boolean returns = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
      successors[position] = returns ? new int[0] : code.successors(position);
      for (int next : successors[position]) {
        counts[next]++;
      }
    }
    Arrays.setAll(predecessors, position -> new int[counts[position]]);
    for (int position = 0; position < size; position++) {
      for (int next : successors[position]) {
        predecessors[next][--counts[next]] = position;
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

  /** For an {@code if}, its target and then the bytecode after it, unless they are one. */
  int[] successors(int position) {
    return successors[position];
  }

  int[] predecessors(int position) {
    return predecessors[position];
  }

  /** The nearest bytecode that every way to this one passes, or {@link #NONE}. */
  int dominator(int position) {
    return dominators[position];
  }

  /** The successor of a bytecode that every way from it to a later one passes, or {@link #NONE}. */
  int wayTo(int from, int to) {
    int at = to;
    while (at != NONE && ranks[at] < ranks[from] && dominators[at] != from) {
      at = dominators[at];
    }
    return at != NONE && dominators[at] == from ? at : NONE;
  }

  /** The head of the innermost loop around a bytecode, or {@link #NONE}. */
  int loop(int position) {
    if (loops == null) {
      loops = findLoops();
    }
    return loops[position];
  }

  boolean isInLoop(int position, int head) {
    for (int end : predecessors[head]) {
      if (head <= position && position <= end) {
        return true;
      }
    }
    return false;
  }

  /** Java's loops nest, so a backward jump spans one, and the innermost span starts last. */
  private int[] findLoops() {
    int[] heads = new int[successors.length];
    Arrays.fill(heads, NONE);
    for (int end = 0; end < heads.length; end++) {
      for (int head : successors[end]) {
        for (int inside = head; inside <= end; inside++) {
          heads[inside] = Math.max(heads[inside], head);
        }
      }
    }
    return heads;
  }

  /** Whether a bytecode can be reached only from another, but for loops that come back to it. */
  boolean isOnlyFrom(int position, int source) {
    if (position == 0) {
      return false; // The method's entry leads there too.
    }
    for (int before : predecessors[position]) {
      int at = before;
      while (before != source && at != position && at != NONE) {
        at = dominators[at];
      }
      if (at == NONE) {
        return false;
      }
    }
    return true;
  }
}
