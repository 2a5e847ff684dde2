package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Monitors;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;

/** Marks the fixed sequences that HotSpot emits for one operation, barriers aside. */
final class X86Idioms {
  private static final int PROLOGUE_LENGTH = 24;
  private static final int EPILOGUE_LENGTH = 6;
  private static final int MONITOR_LENGTH = 48;
  private static final int POLL_REACH = 64;
  private static final Instruction INVALID = new Instruction();

  private final MachineCode code;
  private final List<Instruction> decoded;

  X86Idioms(MachineCode code, List<Instruction> decoded) {
    this.code = code;
    this.decoded = decoded;
  }

  void mark() {
    for (int index = 0; index < code.size(); index++) {
      switch (at(index).getMnemonic()) {
        case Mnemonic.RET -> markEpilogue(index);
        case Mnemonic.IDIV -> markDivision(index);
        case Mnemonic.TEST -> markPoll(index);
        case Mnemonic.LEA -> markMonitor(index);
        default -> markConversion(index);
      }
    }
    markPrologue();
  }

  /** It checks the receiver, builds the frame, and passes the barrier at the method's entry. */
  private void markPrologue() {
    for (int index = 0; index < PROLOGUE_LENGTH && !code.is(index, Op.RETURN); index++) {
      if (adjustsStack(index, Mnemonic.SUB)) {
        int end = index + 1;
        end += at(end).getOp1Register() == Register.RBP ? 1 : 0;
        end += code.is(end, Op.PADDING) && code.usesThread(end + 1) ? 1 : 0;
        if (code.usesThread(end) && is(end, Mnemonic.CMP)) {
          end += isCall(end + 2) ? 3 : 2;
        }
        code.join(0, end - 1, index);
        code.define(index, Op.ENTRY, 0);
        return;
      }
    }
  }

  /** It takes the frame down, and tests for a safepoint on the way out. */
  private void markEpilogue(int exit) {
    for (int at = exit - 1; at > exit - EPILOGUE_LENGTH && leaves(at); at--) {
      code.follow(at, exit);
    }
  }

  private boolean leaves(int index) {
    return adjustsStack(index, Mnemonic.ADD)
        || is(index, Mnemonic.POP)
        || is(index, Mnemonic.VZEROUPPER)
        || code.usesThread(index)
        || code.is(index, Op.POLL)
        || (is(index, Mnemonic.JA) && code.usesThread(index - 1));
  }

  private boolean adjustsStack(int index, int mnemonic) {
    return is(index, mnemonic)
        && at(index).getOp0Kind() == OpKind.REGISTER
        && at(index).getOp0Register() == Register.RSP;
  }

  /** Java's division first tests for the least value over -1, on which the processor would trap. */
  private void markDivision(int division) {
    int skip = division - 2;
    int start = division - 1;
    if (skip >= 4 && code.target(skip) == division + 1 && code.target(skip - 3) == division - 1) {
      start = skip - (at(skip - 4).getOp1Register() == Register.RDX ? 5 : 4);
      code.markRare(skip);
    }
    code.join(start, division, division);
  }

  /** A conversion to an integer is followed by a test for the result that means overflow. */
  private void markConversion(int index) {
    int result = at(index).getOp0Register();
    if (code.op(index) != Op.CONVERT
        || !Register.isGPR(result)
        || !is(index + 1, Mnemonic.CMP)
        || at(index + 1).getOp0Register() != result
        || !code.isConditional(index + 2)) {
      return;
    }
    code.join(index, index + 2, index);
    // The call that mends it comes back with the result on the stack.
    int mending = is(index + 2, Mnemonic.JNE) ? index + 3 : code.target(index + 2);
    if (isCall(mending + 2) && is(mending + 3, Mnemonic.POP)) {
      int last = mending + (mending == index + 3 ? 3 : 4);
      code.join(mending, last, index);
      code.markRare(last);
    }
  }

  /** A poll reads the page whose address the thread holds. The program's own tests do not. */
  private void markPoll(int index) {
    Instruction test = at(index);
    MemoryAccess access = code.insn(index).access();
    if (access.area() != MemoryAccess.Area.FIELD
        || access.offset() != 0
        || test.getOp1Register() != Register.EAX) {
      return;
    }
    for (int at = index - 1; at >= Math.max(0, index - POLL_REACH); at--) {
      if ((code.insn(at).writes() & access.registers()) != 0) {
        if (!code.usesThread(at) && code.op(at) != Op.COPY && code.op(at) != Op.CONSTANT) {
          return;
        }
        break;
      }
    }
    code.define(index, Op.POLL, 0);
  }

  private void markMonitor(int start) {
    if (at(start).getMemoryBase() == Register.RSP) {
      Monitors.markFrom(code, start, MONITOR_LENGTH);
    }
  }

  /** Before the code's start and after its end, nothing matches. */
  private Instruction at(int index) {
    return code.has(index) ? decoded.get(index) : INVALID;
  }

  private boolean is(int index, int mnemonic) {
    return at(index).getMnemonic() == mnemonic;
  }

  private boolean isCall(int index) {
    return code.has(index) && code.op(index).isCall();
  }
}
