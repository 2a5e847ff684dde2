package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Monitors;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.stream.IntStream;

/** Marks the fixed sequences that HotSpot emits for one operation, barriers aside. */
record A64Idioms(MachineCode code, CodeWords words) {
  private static final int PROLOGUE_LENGTH = 32;
  private static final int EPILOGUE_LENGTH = 12;
  private static final int MONITOR_LENGTH = 80;
  private static final int RETRY_LENGTH = 8;

  void mark() {
    for (int index = 0; index < code.size(); index = code.after(index)) {
      switch (at(index).mnemonic()) {
        case "ret" -> markEpilogue(index);
        case "sdiv", "udiv" -> markRemainder(index);
        case "cnt" -> markBitCount(index);
        case "rbit" -> markPair(index, "clz", Op.BITS);
        case "subs" -> markEncoding(index);
        case "cbz" -> markDecoding(index);
        case "cbnz" -> markRetry(index);
        case "movk", "add" -> markConstant(index);
        default -> {}
      }
    }
    // The longer ones come last, since they have the others in them.
    markPrologue();
    for (int index = 0; index < code.size(); index++) {
      if (at(index).has(1, Register.STACK) && code.op(index) == Op.CONSTANT) {
        Monitors.markFrom(code, index, MONITOR_LENGTH);
      }
    }
  }

  private Instruction at(int index) {
    return words.at(code, index);
  }

  private boolean movesStack(int index) {
    return at(index).has(0, Register.STACK) && code.is(index, Op.NOTHING);
  }

  private boolean savesFrame(int index) {
    return at(index).has(0, A64Registers.FRAME)
        && (at(index).has(1, A64Registers.LINK) || at(index).has(1, Register.STACK));
  }

  /** It checks the receiver, builds the frame, and passes the barrier at the method's entry. */
  private void markPrologue() {
    for (int index = 0; index < PROLOGUE_LENGTH && !code.is(index, Op.RETURN); index++) {
      if (movesStack(index)) {
        int end = index + 1;
        while (savesFrame(end)) {
          end++;
        }
        code.join(0, afterEntryBarrier(end) - 1, index);
        code.define(index, Op.ENTRY, 0);
        return;
      }
    }
  }

  /** The barrier compares a word of this code with one of the thread's. */
  private int afterEntryBarrier(int start) {
    boolean guards = at(start).is("ldr") && at(start).has(0, A64Registers.SCRATCH);
    for (int index = start; guards && index < start + PROLOGUE_LENGTH; index++) {
      if (code.isConditional(index) && code.is(start, Op.CONSTANT)) {
        int next = code.target(index);
        return at(index).is("b.eq") && next > index && next <= index + RETRY_LENGTH
            ? next
            : index + 1;
      }
    }
    return start;
  }

  /** It takes the frame down, and tests for a safepoint on the way out. */
  private void markEpilogue(int exit) {
    for (int index = exit - 1; index > exit - EPILOGUE_LENGTH && leaves(index); index--) {
      code.follow(index, exit);
    }
  }

  private boolean leaves(int index) {
    return at(index).has(0, Register.STACK)
        || savesFrame(index)
        || at(index).mnemonic().startsWith("aut")
        || (code.usesThread(index) && at(index).has(0, A64Registers.SCRATCH))
        || code.is(index, Op.POLL)
        || (code.isConditional(index) && at(index - 1).has(0, Register.STACK));
  }

  /** The last piece has the whole value. After a call, the pieces are one long nop. */
  private void markConstant(int index) {
    if (code.op(index) == Op.PADDING && code.is(index - 1, Op.PADDING)) {
      code.follow(index, code.leader(index - 1));
    } else if (isPiece(index) && !isPiece(index + 1)) {
      int first = index;
      while (isPiece(first)) {
        first--;
      }
      code.join(first, index, index);
    }
  }

  /** Whether an instruction adds to the constant of the one before. */
  private boolean isPiece(int index) {
    return code.is(index, Op.CONSTANT)
        && (at(index).is("movk") || (at(index).is("add") && at(index - 1).is("adrp")));
  }

  /** The quotient goes into the scratch register, and its product is taken off. */
  private void markRemainder(int division) {
    if (at(division).has(0, A64Registers.SCRATCH)) {
      markPair(division, "msub", Op.DIVIDE);
    }
  }

  /** Makes one operation of an instruction and the next, which takes its result. */
  private void markPair(int first, String second, Op op) {
    if (at(first + 1).is(second) && code.insn(first + 1).uses(code.insn(first))) {
      mark(first, code.after(first + 1) - 1, op);
    }
  }

  /** Only vectors can count bits, so the value goes into one and the sum comes back. */
  private void markBitCount(int count) {
    if (code.is(count - 1, Op.COPY) && at(count + 1).is("addv") && code.is(count + 2, Op.COPY)) {
      mark(count - 1, count + 2, Op.BITS);
    }
  }

  private void mark(int first, int last, Op op) {
    long reads = code.insn(first).reads();
    code.join(first, last, last);
    code.define(last, op, at(first).is("mov") ? reads & ~code.insn(first).writes() : reads);
  }

  /** Taking the heap's base off must leave null as it is. */
  private void markEncoding(int index) {
    if (code.op(index) == Op.COPY && at(index + 1).is("csel")) {
      mark(index, index + 1, Op.COPY);
    }
  }

  /** So must adding it. */
  private void markDecoding(int test) {
    if (code.target(test) == test + 2 && at(test + 1).is("add") && code.op(test + 1) == Op.COPY) {
      code.follow(test, test + 1);
      code.markRare(test);
    }
  }

  /** Without atomic instructions, an update is a loop that ends once its store has succeeded. */
  private void markRetry(int branch) {
    int start = code.target(branch);
    if (code.is(branch - 1, Op.ATOMIC)
        && code.is(start, Op.ATOMIC)
        && start < branch
        && start >= branch - RETRY_LENGTH) {
      code.join(start, branch, start);
      IntStream.rangeClosed(start, branch).filter(code::isConditional).forEach(code::markRare);
    }
  }
}
