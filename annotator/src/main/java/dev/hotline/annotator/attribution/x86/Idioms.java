package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.hotline.annotator.attribution.op.Op;

/** Recognizes the fixed sequences that HotSpot emits for one operation. */
public final class Idioms {
  private static final int DIVISION_LENGTH = 8;
  private static final int PROLOGUE_LENGTH = 24;
  private static final int EPILOGUE_LENGTH = 6;

  private final Machine code;
  private final int prologueEnd;

  public Idioms(Machine code) {
    this.code = code;
    this.prologueEnd = findPrologueEnd();
  }

  /** The instruction that does the work of the sequence that this one is in, or else itself. */
  public int leader(int index) {
    if (!code.op(index).isHelper() && code.op(index) != Op.BRANCH) {
      return index;
    }
    for (int i = index + 1; i < Math.min(code.size(), index + DIVISION_LENGTH); i++) {
      if (code.insn(i).is(Mnemonic.IDIV)) {
        return divisionStart(i) <= index ? i : index;
      }
    }
    for (int i = index - 1; i >= Math.max(0, index - 2); i--) {
      if (isCheckedConversion(i)) {
        return i;
      }
    }
    return index;
  }

  /** Java's division first tests for the least value over -1, on which the processor would trap. */
  private int divisionStart(int division) {
    int skip = division - 2;
    if (skip < 4 || code.target(skip) != division + 1 || code.target(skip - 3) != division - 1) {
      return division - 1;
    }
    int compare = skip - 4;
    boolean wide = compare > 0 && code.insn(compare).decoded().getOp1Register() == Register.RDX;
    return wide ? compare - 1 : compare;
  }

  /** A conversion to an integer is followed by a test for the result that means overflow. */
  private boolean isCheckedConversion(int index) {
    Instruction conversion = code.insn(index).decoded();
    return code.op(index) == Op.CONVERT
        && index + 2 < code.size()
        && Register.isGPR(conversion.getOp0Register())
        && code.insn(index + 1).is(Mnemonic.CMP)
        && code.insn(index + 1).decoded().getOp0Register() == conversion.getOp0Register()
        && code.isConditional(index + 2);
  }

  /** Whether an edge of the control flow serves only the rare case inside such a sequence. */
  boolean isRareEdge(int from, int to) {
    if (from != to - 1 && to > 1 && code.insn(to - 1).is(Mnemonic.IDIV)) {
      return from == to - 3;
    }
    // The call that mends an overflow comes back with the result on the stack.
    int last = code.op(from) == Op.JUMP ? from - 1 : from;
    return last > 0 && code.insn(last).is(Mnemonic.POP) && code.isCall(last - 1);
  }

  /**
   * Whether this checks the receiver, builds the frame, or is the barrier at the method's entry.
   */
  public boolean isInPrologue(int index) {
    return index < prologueEnd;
  }

  private int findPrologueEnd() {
    for (int i = 0; i < Math.min(code.size() - 3, PROLOGUE_LENGTH); i++) {
      if (adjustsStack(i, Mnemonic.SUB)) {
        int end = i + 1;
        end += code.insn(end).decoded().getOp1Register() == Register.RBP ? 1 : 0;
        end += code.op(end) == Op.NOTHING && code.insn(end + 1).usesThread() ? 1 : 0;
        boolean barrier = code.insn(end).usesThread() && code.op(end) == Op.COMPARE;
        return barrier ? end + (end + 2 < code.size() && code.isCall(end + 2) ? 3 : 2) : end;
      }
    }
    return 0;
  }

  /** Whether this takes the frame down, tests for a safepoint on the way out, or returns. */
  public boolean isInEpilogue(int index) {
    for (int i = index; i < Math.min(code.size(), index + EPILOGUE_LENGTH); i++) {
      if (code.op(i) == Op.RETURN) {
        return true;
      }
      Insn insn = code.insn(i);
      boolean leaves =
          adjustsStack(i, Mnemonic.ADD)
              || insn.is(Mnemonic.POP)
              || insn.is(Mnemonic.VZEROUPPER)
              || insn.usesThread()
              || insn.op() == Op.POLL
              || (insn.is(Mnemonic.JA) && i > 0 && code.insn(i - 1).usesThread());
      if (!leaves) {
        return false;
      }
    }
    return false;
  }

  private boolean adjustsStack(int index, int mnemonic) {
    Instruction decoded = code.insn(index).decoded();
    return code.insn(index).is(mnemonic)
        && decoded.getOp0Kind() == OpKind.REGISTER
        && decoded.getOp0Register() == Register.RSP;
  }
}
