package dev.hotline.annotator.attribution.x86;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Which instructions can run just before which. */
public final class ControlFlow {
  private final Machine code;
  private final int[] firstJumpTo;
  private final int[] nextJump;
  private final int[] indirectJumps;

  public ControlFlow(Machine code) {
    this.code = code;
    this.firstJumpTo = new int[code.size()];
    this.nextJump = new int[code.size()];
    Arrays.fill(firstJumpTo, Machine.NONE);
    IntStream.Builder indirect = IntStream.builder();
    for (int index = code.size() - 1; index >= 0; index--) {
      int target = code.target(index);
      if (target != Machine.NONE) {
        nextJump[index] = firstJumpTo[target];
        firstJumpTo[target] = index;
      } else if (code.isIndirectJump(index)) {
        indirect.add(index);
      }
    }
    this.indirectJumps = indirect.build().toArray();
  }

  /** The instruction before, if it falls through, and then the jumps to here. */
  public int[] predecessors(int index) {
    boolean fallen = index > 0 && code.fallsThrough(index - 1);
    int[] all = fallen ? new int[] {index - 1} : new int[0];
    for (int jump = firstJumpTo[index]; jump != Machine.NONE; jump = nextJump[jump]) {
      all = Arrays.copyOf(all, all.length + 1);
      all[all.length - 1] = jump;
    }
    // A switch's table is not among the instructions, so its cases seem to be reached by nothing.
    return all.length == 0 && index > 0 ? indirectJumps.clone() : all;
  }

  /** Whether this can be reached other than from the instruction before. */
  public boolean isJoin(int index) {
    return index == 0 || firstJumpTo[index] != Machine.NONE || !code.fallsThrough(index - 1);
  }

  /** The first instruction of the run that leads to this one, and that nothing jumps into. */
  public int runStart(int index) {
    int start = index;
    while (!isJoin(start)) {
      start--;
    }
    return start;
  }

  /** The last instruction of that run. Branches may leave it on the way. */
  public int runEnd(int index) {
    int end = index;
    while (end + 1 < code.size() && !isJoin(end + 1)) {
      end++;
    }
    return end;
  }
}
