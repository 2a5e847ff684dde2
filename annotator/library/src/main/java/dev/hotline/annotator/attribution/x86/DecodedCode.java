package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;

/** Code in which to look for patterns. Before its start and after its end, nothing matches. */
record DecodedCode(MachineCode code, List<Instruction> decoded) {
  private static final Instruction INVALID = new Instruction();

  Instruction at(int index) {
    return has(index) ? decoded.get(index) : INVALID;
  }

  boolean has(int index) {
    return index >= 0 && index < code.size();
  }

  boolean is(int index, int mnemonic) {
    return at(index).getMnemonic() == mnemonic;
  }

  boolean is(int index, Op op) {
    return has(index) && code.op(index) == op;
  }

  boolean isCall(int index) {
    return has(index) && code.op(index).isCall();
  }

  boolean isConditional(int index) {
    return has(index) && code.isConditional(index);
  }

  boolean usesThread(int index) {
    return has(index) && code.insn(index).access().area() == MemoryAccess.Area.THREAD;
  }

  /** Makes the instructions from one to another a sequence. */
  void join(int first, int last, int leader) {
    for (int index = Math.max(0, first); index <= last && has(index); index++) {
      code.follow(index, leader);
    }
  }
}
