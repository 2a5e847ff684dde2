package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.blame.Stalls;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.profile.CostKind;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says what kind of cost each guilty instruction of one piece of code is. A load or a branch that
 * does not stall is {@link CostKind#OTHER}. {@link FrameCosts} has the last word.
 */
record CostKinds(Steps steps, Stalls stalls) {
  private static final int VECTOR_BYTES = 16;

  /** Takes what the instruction's bytecode does, or {@link Action#NOTHING} if that is not known. */
  CostKind of(int index, Action action) {
    int leader = steps.code().leader(index);
    Op op = steps.op(leader);
    if (op == Op.COPY && access(leader).area() == MemoryAccess.Area.FRAME) {
      return CostKind.SPILL;
    }
    return switch (op) {
      case PRE_BARRIER, POST_BARRIER -> CostKind.GC_BARRIER;
      case LOCK, ATOMIC, FENCE -> CostKind.LOCK;
      case ORDERING -> action == Action.NEW ? CostKind.ALLOCATION : CostKind.LOCK;
      case ENTRY, RETURN, CALL -> CostKind.CALL;
      case DIVIDE, FLOAT_DIVIDE, SQUARE_ROOT -> CostKind.DIVISION;
      case POLL, COUNTER, UNKNOWN -> CostKind.OTHER;
      default -> byAction(leader, action);
    };
  }

  private CostKind byAction(int index, Action action) {
    Op op = steps.op(index);
    if (action == Action.NEW) {
      return CostKind.ALLOCATION;
    } else if (action == Action.COPY_ARRAY || onlyMovesVector(index)) {
      return CostKind.COPY;
    } else if (action == Action.MONITOR) {
      return CostKind.LOCK;
    } else if (mayMiss(index) && stalls.standsOut(index)) {
      // A check is often the first to touch an object. Without it, the next load would wait.
      return CostKind.MEMORY;
    } else if (action == Action.CALL) {
      return CostKind.CALL;
    } else if (op == Op.CLASS || op == Op.BRANCH_CLASS || action == Action.CHECK_TYPE) {
      return CostKind.TYPE_CHECK;
    } else if (checksIndex(index, action)) {
      return CostKind.BOUNDS_CHECK;
    } else if (op.isBranch() || op == Op.SWITCH) {
      boolean chooses = action.isIf() || action == Action.SWITCH;
      return chooses && goesBothWays(index) && stalls.standsOut(index)
          ? CostKind.BRANCH
          : CostKind.OTHER;
    }
    return computes(index) ? CostKind.ARITHMETIC : CostKind.OTHER;
  }

  private MemoryAccess access(int index) {
    return steps.code().insn(index).access();
  }

  /** The JIT makes such stores of a loop that copies or fills an array. */
  private boolean onlyMovesVector(int index) {
    int loop = steps.flow().loopOf(index);
    return steps.op(index) == Op.STORE_ELEMENT
        && access(index).width() >= VECTOR_BYTES
        && loop != MachineCode.NONE
        && Stream.of(steps.values().operands(index))
            .flatMapToInt(IntStream::of)
            .allMatch(at -> steps.op(at) == Op.LOAD_ELEMENT || steps.flow().loopOf(at) != loop);
  }

  /**
   * The JVM's tables of classes stay in the cache. A floating-point sum waits for its last
   * addition, wherever the next term comes from.
   */
  private boolean mayMiss(int index) {
    Op op = steps.op(index);
    return access(index).isInHeap()
        && op != Op.FLOAT_ADD
        && op != Op.MULTIPLY_ADD
        && op != Op.OTHER
        && (op != Op.CLASS || steps.loadsClass(index));
  }

  private boolean checksIndex(int index, Action action) {
    int owner = steps.owner(index);
    return (action == Action.GET_ELEMENT || action == Action.PUT_ELEMENT)
        && owner != MachineCode.NONE
        && (steps.get(owner).op().isBranch() || steps.readsLength(steps.get(owner)));
  }

  /** The JIT leaves a trap for an arm that has never run, and such a branch is easy to guess. */
  private boolean goesBothWays(int branch) {
    int target = steps.code().target(branch);
    return steps.op(branch) == Op.SWITCH
        || (target != MachineCode.NONE
            && steps.code().fallsThrough(branch)
            && steps.flow().slowCall(target) == MachineCode.NONE
            && steps.flow().slowCall(branch + 1) == MachineCode.NONE);
  }

  /** A move between registers is part of the work that it serves. */
  private boolean computes(int index) {
    int owner = steps.owner(index);
    return owner != MachineCode.NONE && steps.get(owner).op().role() == Op.Role.COMPUTE;
  }
}
