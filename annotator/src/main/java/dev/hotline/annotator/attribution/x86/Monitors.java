package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import java.util.Optional;

/**
 * Recognizes the code for entering and leaving a monitor. It takes the address of the lock's stack
 * slot, has branches of its own, and ends with the branch to its slow path.
 */
public record Monitors(Machine code) {
  private static final int MAX_LENGTH = 48;
  private static final int MAX_HELD = 400;

  /** The instructions from the one that takes the slot's address to the last branch. */
  public record Sequence(int start, int end, boolean enters) {}

  /** The sequence that an instruction is in. */
  public Optional<Sequence> around(int index) {
    int first = Math.max(0, index - MAX_LENGTH);
    if (code.hasLocked(first, index + MAX_LENGTH)) {
      for (int start = index; start >= first; start--) {
        if (takesSlot(start)) {
          return from(start).filter(sequence -> index <= sequence.end());
        }
      }
    }
    return Optional.empty();
  }

  /** The last entry before an exit that uses the same slot. */
  public Optional<Sequence> entryOf(Sequence exit) {
    for (int at = exit.start() - 1; at >= Math.max(0, exit.start() - MAX_HELD); at--) {
      if (takesSlot(at) && slotOf(at) == slotOf(exit.start()) && enters(at)) {
        return from(at);
      }
    }
    return Optional.empty();
  }

  private Optional<Sequence> from(int start) {
    int reach = start;
    for (int at = start; at < Math.min(code.size(), start + MAX_LENGTH) && !code.isCall(at); at++) {
      if (code.isConditional(at) && at >= reach && code.hasLocked(start, at)) {
        return Optional.of(new Sequence(start, at, enters(start)));
      }
      reach = code.target(at) < start + MAX_LENGTH ? Math.max(reach, code.target(at)) : reach;
    }
    return Optional.empty();
  }

  private boolean takesSlot(int index) {
    Instruction decoded = code.insn(index).decoded();
    return decoded.getMnemonic() == Mnemonic.LEA && decoded.getMemoryBase() == Register.RSP;
  }

  /** Both compilers leave a monitor with the slot's address in one fixed register. */
  private boolean enters(int start) {
    return code.insn(start).decoded().getOp0Register() != Register.RAX;
  }

  private long slotOf(int start) {
    return code.insn(start).decoded().getMemoryDisplacement64();
  }
}
