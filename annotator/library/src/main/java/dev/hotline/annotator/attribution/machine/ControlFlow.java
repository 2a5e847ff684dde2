package dev.hotline.annotator.attribution.machine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which instructions can run just before which, and which lead nowhere but into the JVM. */
public final class ControlFlow {
  private static final int MAX_SLOW_PATH = 64;
  private static final int MAX_LOOP = 1000;
  private static final int MAX_LEAD_IN = 8;

  private final MachineCode code;
  private final int[] firstJumpTo;
  private final int[] nextJump;
  private final int[] jumpsTo;
  private final int[] indirectJumps;
  private final int[] @Nullable [] predecessors;
  private final BitSet joins = new BitSet();
  private final BitSet doomed = new BitSet();
  private int @Nullable [] loops;

  public ControlFlow(MachineCode code) {
    this.code = code;
    this.firstJumpTo = new int[code.size()];
    this.nextJump = new int[code.size()];
    this.jumpsTo = new int[code.size()];
    this.predecessors = new int[code.size()][];
    IntStream.Builder indirect = IntStream.builder();
    for (int index = code.size() - 1; index >= 0; index--) {
      int target = code.target(index);
      if (target != MachineCode.NONE) {
        nextJump[index] = firstJumpTo[target];
        firstJumpTo[target] = index;
        jumpsTo[target]++;
        joins.set(target);
      } else if (code.op(index) == Op.SWITCH) {
        indirect.add(index);
      }
      if (!code.fallsThrough(index)) {
        joins.set(index + 1);
      }
      int only = onlySuccessor(index);
      if (code.op(index) == Op.TRAP
          || (only != MachineCode.NONE && doomed.get(only) && prepares(index))) {
        doomed.set(index);
      }
    }
    joins.set(0);
    this.indirectJumps = indirect.build().toArray();
  }

  private int onlySuccessor(int index) {
    return switch (code.insn(index).flow()) {
      case NEXT -> code.fallsThrough(index) ? index + 1 : MachineCode.NONE;
      case JUMP -> code.target(index);
      default -> MachineCode.NONE;
    };
  }

  /** Whether an instruction may only gather what the interpreter needs to take over. */
  private boolean prepares(int index) {
    Insn insn = code.insn(index);
    return !code.op(index).isCall() && !(insn.access().stores() && insn.access().isInHeap());
  }

  /** Whether an instruction leads straight to a trap, and so runs once at most. */
  public boolean isDoomed(int index) {
    return doomed.get(index);
  }

  /**
   * The trap, or the call of the JVM, to which an instruction leads with no other work on the way,
   * or {@link MachineCode#NONE}.
   */
  public int slowCall(int start) {
    boolean works = false;
    int at = start;
    for (int steps = 0; steps < MAX_SLOW_PATH && at != MachineCode.NONE; steps++) {
      Op op = code.op(at);
      if (op == Op.TRAP || (op == Op.CALL_JVM && !works)) {
        return at;
      } else if (!prepares(at)) {
        break;
      }
      works |= op.role() != Op.Role.HELPER && op != Op.ADDRESS && op != Op.OTHER;
      // On the way to a trap, a comparison of longs is made into a number, with a branch.
      boolean skips = code.isConditional(at) && code.target(at) > at && code.target(at) <= at + 3;
      works |= skips;
      at = skips ? code.target(at) : onlySuccessor(at);
    }
    return MachineCode.NONE;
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

  /**
   * The branch that closes the innermost loop around an instruction, or {@link MachineCode#NONE}.
   * Only a short loop counts, and only that part of it which lies in one piece.
   */
  public int loopOf(int index) {
    if (loops == null) {
      loops = findLoops();
    }
    return loops[index];
  }

  /** Whether the loop that a branch closes has one way through, though it may be entered late. */
  public boolean isStraight(int loop) {
    int start = runStart(loop);
    while (start > code.target(loop) && !isMerge(start) && code.fallsThrough(start - 1)) {
      start = runStart(start - 1);
    }
    return start - code.target(loop) <= MAX_LEAD_IN;
  }

  private int[] findLoops() {
    int[] ends = new int[code.size()];
    Arrays.fill(ends, MachineCode.NONE);
    for (int end = 0, lastExit = -1; end < code.size(); end++) {
      int head = code.isConditional(end) ? code.target(end) : MachineCode.NONE;
      lastExit = code.insn(end).flow() == Insn.Flow.END ? end : lastExit;
      for (int at = head; head > lastExit && end - head < MAX_LOOP && at <= end; at++) {
        ends[at] = ends[at] == MachineCode.NONE ? end : ends[at];
      }
    }
    return ends;
  }

  /** Whether no instruction names this one or falls into it. */
  boolean isOrphan(int index) {
    return index > 0 && jumpsTo[index] == 0 && !code.fallsThrough(index - 1);
  }

  /** Whether this can be reached other than from the instruction before. */
  public boolean isJoin(int index) {
    return joins.get(index);
  }

  /**
   * Whether two of the program's ways meet here, and not those inside one of the JVM's sequences.
   */
  public boolean isMerge(int index) {
    int ways = 0;
    for (int i = 0; isJoin(index) && i < predecessors(index).length; i++) {
      ways += code.isRare(predecessors(index)[i]) ? 0 : 1;
    }
    return ways > 1;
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
