package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.util.Digraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The flow of control between one method's bytecodes, by their positions. Of exceptions, only a
 * {@code throw} to a handler of the same method is followed. An {@code if} leads to its target and
 * then to the bytecode after it, unless they are one.
 */
final class BytecodeFlow extends Digraph {
  private final int size;
  private int @Nullable [] loops;

  BytecodeFlow(MethodCode code) {
    super(IntStream.range(0, code.size()).mapToObj(code::successors).toArray(int[][]::new));
    this.size = code.size();
  }

  /** The head of the innermost loop around a bytecode, or {@link #NONE}. */
  int loop(int position) {
    if (loops == null) {
      loops = findLoops();
    }
    return loops[position];
  }

  boolean isInLoop(int position, int head) {
    for (int end : predecessors(head)) {
      if (head <= position && position <= end) {
        return true;
      }
    }
    return false;
  }

  /** Java's loops nest, so a backward jump spans one, and the innermost span starts last. */
  private int[] findLoops() {
    int[] heads = new int[size];
    Arrays.fill(heads, NONE);
    for (int end = 0; end < heads.length; end++) {
      for (int head : successors(end)) {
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
    for (int before : predecessors(position)) {
      int at = before;
      while (before != source && at != position && at != NONE) {
        at = dominator(at);
      }
      if (at == NONE) {
        return false;
      }
    }
    return true;
  }
}
