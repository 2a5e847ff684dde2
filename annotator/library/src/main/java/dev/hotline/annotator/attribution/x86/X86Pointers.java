package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import java.util.List;

/**
 * Recognizes the work on compressed references in one piece of code. With those, r12 holds the
 * heap's base, which is mostly zero. In a heap of over 4 GB they are also shifted.
 */
final class X86Pointers {
  private static final int SHIFT = 3;

  private final boolean compressed;
  private boolean scaled;

  // The registers that were last written as 32 bits.
  private long narrow;

  X86Pointers(boolean compressed, List<Instruction> code) {
    this.compressed = compressed;
    for (int index = 0; index < code.size() && !scaled; index++) {
      scaled = isDecodedBy(code.get(index));
    }
  }

  /** Takes each instruction after it has been asked about. */
  void note(Instruction it) {
    if (it.getMnemonic() != Mnemonic.CMP && it.getMnemonic() != Mnemonic.TEST) {
      long bit = X86Registers.bit(it.getOp0Register());
      narrow = Register.isGPR32(it.getOp0Register()) ? narrow | bit : narrow & ~bit;
    }
  }

  boolean isHeapBase(int register) {
    return compressed && X86Registers.bit(register) == X86Registers.bit(Register.R12);
  }

  /** Whether an instruction's address is a compressed reference, decoded on the way. */
  boolean isDecodedBy(Instruction it) {
    return compressed
        && it.getMemoryBase() == Register.R12
        && it.getMemoryIndexScale() == 1 << SHIFT;
  }

  /** The program's own shift of a long by as much can pass for an encoding. */
  boolean isShiftedBy(Instruction it) {
    boolean decodes =
        it.getMnemonic() == Mnemonic.SHL && (narrow & X86Registers.bit(it.getOp0Register())) != 0;
    return compressed
        && (decodes || (scaled && it.getMnemonic() == Mnemonic.SHR))
        && it.getOp1Kind() == OpKind.IMMEDIATE8
        && it.getImmediate8() == SHIFT
        && Register.isGPR64(it.getOp0Register());
  }
}
