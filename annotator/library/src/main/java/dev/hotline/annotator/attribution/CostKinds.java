package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Says what kind of cost a guilty instruction is, or a stub that was sampled. */
final class CostKinds {
  // Parts of the names of HotSpot's stubs and of its functions that compiled code calls.
  private static final List<Map.Entry<String, CostKind>> STUBS =
      List.of(
          Map.entry("arraycopy", CostKind.COPY),
          Map.entry("_fill", CostKind.COPY),
          Map.entry("table stub", CostKind.CALL),
          Map.entry("adapter", CostKind.CALL),
          Map.entry("new_", CostKind.ALLOCATION),
          Map.entry("monitor", CostKind.LOCK),
          Map.entry("barrier_slow", CostKind.GC_BARRIER),
          Map.entry("barrierset", CostKind.GC_BARRIER),
          Map.entry("subtype", CostKind.TYPE_CHECK));

  private CostKinds() {}

  /** As far as the frames alone say it. */
  static CostKind of(SampledStack stack) {
    Frame first = stack.firstBeyond().orElse(null);
    if (first == null) {
      return stack.tier() == FrameKind.INTERPRETED ? CostKind.INTERPRETER : CostKind.OTHER;
    }
    String name = first.method().qualifiedName().toLowerCase(Locale.ROOT);
    for (Map.Entry<String, CostKind> stub : STUBS) {
      if (stack.isInCall() && name.contains(stub.getKey())) {
        return stub.getValue();
      }
    }
    return CostKind.NATIVE;
  }

  /** Takes what the instruction's bytecode does, or {@link Action#NOTHING} if that is not known. */
  static CostKind of(Steps steps, int index, Action action) {
    int leader = steps.code().leader(index);
    Op op = steps.op(leader);
    MemoryAccess access = steps.code().insn(leader).access();
    if (op == Op.COPY && access.area() == MemoryAccess.Area.FRAME) {
      return CostKind.SPILL;
    }
    return switch (op) {
      case PRE_BARRIER, POST_BARRIER -> CostKind.GC_BARRIER;
      case LOCK, ATOMIC, FENCE -> CostKind.LOCK;
      case ENTRY, RETURN, CALL -> CostKind.CALL;
      case CLASS, BRANCH_CLASS -> action == Action.CALL ? CostKind.CALL : CostKind.TYPE_CHECK;
      case DIVIDE, FLOAT_DIVIDE, SQUARE_ROOT -> CostKind.DIVISION;
      case POLL, COUNTER -> CostKind.OTHER;
      default -> byAction(steps, leader, action);
    };
  }

  private static CostKind byAction(Steps steps, int index, Action action) {
    Op op = steps.op(index);
    boolean tests = op.isBranch() || op == Op.SWITCH || op == Op.COMPARE || op == Op.COMPARE_FLOAT;
    boolean indexes = action == Action.GET_ELEMENT || action == Action.PUT_ELEMENT;
    MemoryAccess access = steps.code().insn(index).access();
    int owner = steps.owner(index);
    if (action == Action.NEW) {
      return CostKind.ALLOCATION;
    } else if (action == Action.COPY_ARRAY) {
      return CostKind.COPY;
    } else if (action == Action.MONITOR) {
      return CostKind.LOCK;
    } else if (indexes
        && (tests || (owner != MachineCode.NONE && steps.readsLength(steps.get(owner))))) {
      return CostKind.BOUNDS_CHECK;
    } else if (access.isInHeap() && !op.isSlow()) {
      return CostKind.MEMORY;
    } else if (action == Action.CHECK_TYPE) {
      return CostKind.TYPE_CHECK;
    } else if (action == Action.CALL) {
      return CostKind.CALL;
    } else if (tests) {
      return action.isIf() || action == Action.SWITCH ? CostKind.BRANCH : CostKind.OTHER;
    }
    return op.role() == Op.Role.COMPUTE ? CostKind.ARITHMETIC : CostKind.OTHER;
  }
}
