package dev.hotline.annotator.attribution.arm64;

import static dev.hotline.annotator.attribution.arm64.A64Registers.BETWEEN;

import dev.hotline.annotator.attribution.arm64.A64Mnemonics.Traits;
import dev.hotline.annotator.attribution.arm64.Operand.Immediate;
import dev.hotline.annotator.attribution.arm64.Operand.Name;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Shift;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;
import java.util.Set;

/**
 * Lowers an instruction that works on registers alone. C2 folds a product, a shift or a mask into
 * the operation that uses it, and each of the two is then a part.
 *
 * @param heapBase the bit of the register for the heap's base, or 0
 */
record Computations(Instruction it, long heapBase) {
  private static final Set<String> BIT_FIELDS = Set.of("sbfx", "ubfx", "sbfiz", "ubfiz");

  List<Insn> parts() {
    Traits traits = A64Mnemonics.of(it);
    int end = it.operands().size();
    long reads = reads(firstSource(), end);
    if (it.has(1, Register.STACK) || it.has(1, A64Registers.THREAD)) {
      boolean points = it.has(1, A64Registers.THREAD) && traits.op() == Op.ADD;
      return List.of(last(points ? Op.THREAD : Op.CONSTANT, reads, Constants.NONE));
    } else if (changesEncoding()) {
      return List.of(last(Op.COPY, reads, Constants.NONE));
    } else if (traits.multiplies()) {
      int factors = it.get(1) instanceof Name ? 2 : 1;
      long added = reads(firstSource(), factors) | reads(factors + 2, end);
      return List.of(
          first(Op.MULTIPLY, reads(factors, factors + 2), Constants.NONE),
          last(traits.op(), added | BETWEEN, Constants.NONE));
    } else if (BIT_FIELDS.contains(it.mnemonic())) {
      return bitField(reads, (int) it.immediate(2), (int) it.immediate(3));
    } else if (it.last() instanceof Shift shift
        && it.get(end - 2) instanceof Register
        && kindOf(shift) != Op.COPY) {
      Op op = kindOf(shift);
      return List.of(
          first(op, reads(end - 2, end), op == Op.NARROW ? Constants.NONE : shift.amount()),
          last(traits.op(), reads(firstSource(), end - 2) | BETWEEN, constant()));
    }
    Op op = traits.op();
    boolean fixed = reads == 0 && (op == Op.COPY || op == Op.OR);
    return List.of(last(fixed ? Op.CONSTANT : op, reads | flagsRead(), constant()));
  }

  /** A reference is compressed with the heap's base and a shift, either of which may be zero. */
  private boolean changesEncoding() {
    Op op = A64Mnemonics.of(it).op();
    if (op == Op.SHIFT_RIGHT && it.get(2) instanceof Immediate distance) {
      return distance.value() == 0 && !it.is("sbfx");
    } else if (it.is("add") && it.has(1, Register.ZERO)) {
      return true;
    }
    return (op == Op.ADD || op == Op.SUBTRACT || op == Op.OR)
        && ((A64Registers.bits(it.get(1)) | A64Registers.bits(it.get(2))) & heapBase) != 0;
  }

  private static Op kindOf(Shift shift) {
    return switch (shift.kind()) {
      case "lsr", "asr" -> Op.SHIFT_RIGHT;
      case "ror" -> Op.ROTATE;
      case "uxtb", "uxth", "sxtb", "sxth" -> shift.amount() == 0 ? Op.NARROW : Op.SHIFT_LEFT;
      default -> shift.amount() == 0 ? Op.COPY : Op.SHIFT_LEFT;
    };
  }

  /** A field of 32 bits is an {@code int} that becomes a {@code long}, or the reverse. */
  private List<Insn> bitField(long reads, int lowest, int width) {
    int size = it.isWide() ? Long.SIZE : Integer.SIZE;
    long mask = (1L << width) - 1;
    boolean inserts = it.mnemonic().endsWith("iz");
    if (width == Integer.SIZE) {
      Op shift = inserts ? Op.SHIFT_LEFT : Op.SHIFT_RIGHT;
      return List.of(
          lowest == 0 ? last(Op.COPY, reads, Constants.NONE) : last(shift, reads, lowest));
    } else if (it.is("sbfx")) {
      return List.of(
          first(Op.SHIFT_LEFT, reads, size - lowest - width),
          last(Op.SHIFT_RIGHT, BETWEEN, size - width));
    } else if (inserts) {
      Insn narrowed =
          it.is("ubfiz") ? first(Op.AND, reads, mask) : first(Op.NARROW, reads, Constants.NONE);
      return List.of(narrowed, last(Op.SHIFT_LEFT, BETWEEN, lowest));
    }
    return lowest == 0
        ? List.of(last(Op.AND, reads, mask))
        : List.of(first(Op.SHIFT_RIGHT, reads, lowest), last(Op.AND, BETWEEN, mask));
  }

  private int firstSource() {
    boolean keepsSome =
        A64Mnemonics.of(it).accumulates()
            || (it.get(0) instanceof Register first && first.shape() == Register.Shape.LANE)
            || (it.get(1) instanceof Immediate && (it.is("orr") || it.is("bic")));
    return A64Mnemonics.writesFirst(it) && !keepsSome ? 1 : 0;
  }

  private long reads(int from, int to) {
    long reads = 0;
    for (int position = from; position < to; position++) {
      reads |= A64Registers.bits(it.get(position));
    }
    return reads & ~heapBase;
  }

  private long flagsRead() {
    return it.last() instanceof Operand.Test || A64Mnemonics.of(it).readsCarry()
        ? A64Registers.FLAGS
        : 0;
  }

  private long constant() {
    if (it.is("tst")) {
      // The mask belongs to an AND that was folded in, and the test is against zero.
      return 0;
    } else if (it.is("mvn") || it.is("not")) {
      return -1;
    }
    for (int position = 1; position < it.operands().size(); position++) {
      Operand operand = it.get(position);
      if (operand instanceof Immediate immediate) {
        int place = it.get(position + 1) instanceof Shift shift ? shift.amount() : 0;
        long value = immediate.value() << place;
        value = it.is("cmn") ? -value : it.is("movn") || it.is("mvni") ? ~value : value;
        return it.isWide() ? value : (int) value;
      } else if (operand instanceof Name name && name.text().startsWith("#")) {
        return Constants.UNKNOWN;
      }
    }
    for (int position = 1; position < it.operands().size(); position++) {
      if (it.has(position, Register.ZERO)
          || (A64Registers.bits(it.get(position)) & heapBase) != 0) {
        return 0;
      }
    }
    return Constants.NONE;
  }

  private static Insn first(Op op, long reads, long constant) {
    return Insn.of(op, reads, BETWEEN, MemoryAccess.NONE, constant);
  }

  private Insn last(Op op, long reads, long constant) {
    long writes = A64Mnemonics.writesFirst(it) ? A64Registers.bits(it.get(0)) : 0;
    long flags = A64Mnemonics.of(it).setsFlags() ? A64Registers.FLAGS : 0;
    // A difference that is kept nowhere but in the scratch register is a comparison.
    Op kind =
        it.is("subs") && it.has(0, A64Registers.SCRATCH) && op == Op.SUBTRACT ? Op.COMPARE : op;
    return Insn.of(kind, reads, writes | flags, MemoryAccess.NONE, constant);
  }
}
