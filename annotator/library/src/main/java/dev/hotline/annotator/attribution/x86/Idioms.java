package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;

/** Marks the fixed sequences that HotSpot emits for one operation, barriers aside. */
final class Idioms {
  private static final int PROLOGUE_LENGTH = 24;
  private static final int EPILOGUE_LENGTH = 6;
  private static final int MONITOR_LENGTH = 48;
  private static final int POLL_REACH = 64;

  private final DecodedCode listing;
  private final MachineCode code;

  Idioms(DecodedCode listing) {
    this.listing = listing;
    this.code = listing.code();
  }

  void mark() {
    for (int index = 0; index < code.size(); index++) {
      switch (listing.at(index).getMnemonic()) {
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
    for (int index = 0; index < PROLOGUE_LENGTH && !listing.is(index, Op.RETURN); index++) {
      if (adjustsStack(index, Mnemonic.SUB)) {
        int end = index + 1;
        end += listing.at(end).getOp1Register() == Register.RBP ? 1 : 0;
        end += listing.is(end, Op.PADDING) && listing.usesThread(end + 1) ? 1 : 0;
        if (listing.usesThread(end) && listing.is(end, Mnemonic.CMP)) {
          end += listing.isCall(end + 2) ? 3 : 2;
        }
        listing.join(0, end - 1, index);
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
        || listing.is(index, Mnemonic.POP)
        || listing.is(index, Mnemonic.VZEROUPPER)
        || listing.usesThread(index)
        || listing.is(index, Op.POLL)
        || (listing.is(index, Mnemonic.JA) && listing.usesThread(index - 1));
  }

  private boolean adjustsStack(int index, int mnemonic) {
    return listing.is(index, mnemonic)
        && listing.at(index).getOp0Kind() == OpKind.REGISTER
        && listing.at(index).getOp0Register() == Register.RSP;
  }

  /** Java's division first tests for the least value over -1, on which the processor would trap. */
  private void markDivision(int division) {
    int skip = division - 2;
    int start = division - 1;
    if (skip >= 4 && code.target(skip) == division + 1 && code.target(skip - 3) == division - 1) {
      start = skip - (listing.at(skip - 4).getOp1Register() == Register.RDX ? 5 : 4);
      code.markRare(skip);
    }
    listing.join(start, division, division);
  }

  /** A conversion to an integer is followed by a test for the result that means overflow. */
  private void markConversion(int index) {
    int result = listing.at(index).getOp0Register();
    if (code.op(index) != Op.CONVERT
        || !Register.isGPR(result)
        || !listing.is(index + 1, Mnemonic.CMP)
        || listing.at(index + 1).getOp0Register() != result
        || !listing.isConditional(index + 2)) {
      return;
    }
    listing.join(index, index + 2, index);
    // The call that mends it comes back with the result on the stack.
    int mending = listing.is(index + 2, Mnemonic.JNE) ? index + 3 : code.target(index + 2);
    if (listing.isCall(mending + 2) && listing.is(mending + 3, Mnemonic.POP)) {
      int last = mending + (mending == index + 3 ? 3 : 4);
      listing.join(mending, last, index);
      code.markRare(last);
    }
  }

  /** A poll reads the page whose address the thread holds. The program's own tests do not. */
  private void markPoll(int index) {
    Instruction test = listing.at(index);
    MemoryAccess access = code.insn(index).access();
    if (access.area() != MemoryAccess.Area.FIELD
        || access.offset() != 0
        || test.getOp1Register() != Register.EAX) {
      return;
    }
    for (int at = index - 1; at >= Math.max(0, index - POLL_REACH); at--) {
      if ((code.insn(at).writes() & access.registers()) != 0) {
        if (!listing.usesThread(at) && code.op(at) != Op.COPY && code.op(at) != Op.CONSTANT) {
          return;
        }
        break;
      }
    }
    code.define(index, Op.POLL, 0);
  }

  /**
   * The code for a monitor takes the address of the lock's stack slot, has branches of its own, and
   * ends with the branch to its slow path.
   */
  private void markMonitor(int start) {
    if (listing.at(start).getMemoryBase() != Register.RSP || code.leader(start) != start) {
      return;
    }
    int reach = start;
    boolean locks = false;
    for (int at = start; at < start + MONITOR_LENGTH && listing.has(at); at++) {
      if (listing.isCall(at)) {
        return;
      } else if (locks && code.isConditional(at) && at >= reach) {
        listing.join(start, at, at);
        code.define(at, Op.LOCK, 0);
        return;
      }
      locks |= code.op(at) == Op.ATOMIC;
      reach = code.target(at) < start + MONITOR_LENGTH ? Math.max(reach, code.target(at)) : reach;
    }
  }
}
