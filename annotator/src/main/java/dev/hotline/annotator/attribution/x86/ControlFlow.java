package dev.hotline.annotator.attribution.x86;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which instructions can run just before which. */
public final class ControlFlow {
  private final Machine code;
  private final int[] firstJumpTo;
  private final int[] nextJump;
  private final int[] jumpsTo;
  private final int[] indirectJumps;
  private final int[] @Nullable [] predecessors;
  private final BitSet joins = new BitSet();

  public ControlFlow(Machine code) {
    this.code = code;
    this.firstJumpTo = new int[code.size()];
    this.nextJump = new int[code.size()];
    this.jumpsTo = new int[code.size()];
    this.predecessors = new int[code.size()][];
    IntStream.Builder indirect = IntStream.builder();
    for (int index = code.size() - 1; index >= 0; index--) {
      int target = code.target(index);
      if (target != Machine.NONE) {
        nextJump[index] = firstJumpTo[target];
        firstJumpTo[target] = index;
        jumpsTo[target]++;
        joins.set(target);
      } else if (code.isIndirectJump(index)) {
        indirect.add(index);
      }
      if (!code.fallsThrough(index)) {
        joins.set(index + 1);
      }
    }
    joins.set(0);
    this.indirectJumps = indirect.build().toArray();
  }

  /** The instruction before, if it falls through, and then the jumps to here. Not to be changed. */
  public int[] predecessors(int index) {
    int[] known = predecessors[index];
    if (known == null) {
      known = findPredecessors(index);
      predecessors[index] = known;
    }
    return known;
  }

  private int[] findPredecessors(int index) {
    int fallen = index > 0 && code.fallsThrough(index - 1) ? 1 : 0;
    int[] all = new int[fallen + jumpsTo[index]];
    if (fallen > 0) {
      all[0] = index - 1;
    }
    for (int i = fallen, jump = firstJumpTo[index]; i < all.length; i++, jump = nextJump[jump]) {
      all[i] = jump;
    }
    // A switch's table is not among the instructions, so its cases seem to be reached by nothing.
    return all.length == 0 && index > 0 ? indirectJumps : all;
  }

  /** Whether this can be reached other than from the instruction before. */
  public boolean isJoin(int index) {
    return joins.get(index);
  }

  /** The first instruction of the run that leads to this one, and that nothing jumps into. */
  public int runStart(int index) {
    return joins.previousSetBit(index);
  }

  /** The last instruction of that run. Branches may leave it on the way. */
  public int runEnd(int index) {
    return joins.nextSetBit(index + 1) - 1;
  }
}
