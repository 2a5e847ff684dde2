package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.OpKind;
import dev.hotline.annotator.attribution.op.Op;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Recognizes the instructions with which C1's code counts its branches, calls and receivers for C2.
 * They work on memory at a constant address. So do those for a static field, which pass for them.
 */
public final class Counters {
  private static final int REACH = 32;
  private static final Set<Op> STEPS =
      EnumSet.of(Op.ADD, Op.ADDRESS, Op.AND, Op.COMPARE, Op.BRANCH);

  private final Machine code;
  private final boolean counting;

  public Counters(Machine code) {
    this.code = code;
    this.counting = code.callsStub(name -> name.contains("counter_overflow"));
  }

  public boolean has(int index) {
    if (!counting) {
      return false;
    }
    int at = index;
    while (at > 0 && at > index - REACH && isStep(at) && !isAtConstant(at)) {
      at--;
    }
    return isAtConstant(at) || code.op(index) == Op.CONSTANT;
  }

  /** Whether this only goes on with what the instruction before it left. */
  private boolean isStep(int index) {
    Insn insn = code.insn(index);
    Insn before = code.insn(index - 1);
    return STEPS.contains(insn.op())
        && (insn.sharesRegisterWith(before)
            || IntStream.of(insn.inputs()).anyMatch(before::writes));
  }

  private boolean isAtConstant(int index) {
    int base = Locations.of(code.insn(index).decoded().getMemoryBase());
    for (int at = index - 1; base != Locations.NONE && at >= Math.max(0, index - REACH); at--) {
      if (code.insn(at).writes(base)) {
        // Unsafe has null for the base of memory outside the heap.
        Instruction load = code.insn(at).decoded();
        return load.getOp1Kind() == OpKind.IMMEDIATE64 && load.getImmediate64() != 0;
      }
    }
    return false;
  }
}
