package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.ConditionCode;
import com.github.icedland.iced.x86.EncodingKind;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.Insn.Flow;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.MemoryAccess.Area;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.Map;

/** Puts the instructions of one piece of code into neutral terms, one after the other. */
final class X86Lowering {
  private final X86Mnemonics mnemonics;
  private final Map<Long, String> stubs;
  private final X86Pointers pointers;

  // A target that may be out of reach is put into a register just before the call.
  private long farTarget;

  // A virtual call has an inline cache, which is a constant that is loaded just before it.
  private boolean cached;

  // A trap's first argument says what it is for.
  private long request = Constants.NONE;

  // Those that were written since the last jump or call. Any other is stale, and no argument.
  private long fresh;

  X86Lowering(X86Mnemonics mnemonics, Map<Long, String> stubs, X86Pointers pointers) {
    this.pointers = pointers;
    this.mnemonics = mnemonics;
    this.stubs = stubs;
  }

  Insn next(Instruction it) {
    Insn insn =
        it.getFlowControl() == FlowControl.NEXT && it.getMnemonic() != Mnemonic.HLT
            ? plain(it)
            : control(it);
    fresh = insn.flow() == Flow.NEXT && !insn.op().isCall() ? fresh | insn.writes() : 0;
    farTarget = it.getOp1Kind() == OpKind.IMMEDIATE64 ? it.getImmediate64() : 0;
    cached = it.getOp1Kind() == OpKind.IMMEDIATE64 && it.getOp0Register() == Register.RAX;
    request = insn.writes() == X86Registers.bit(Register.RSI) ? insn.constant() : request;
    pointers.note(it);
    return insn;
  }

  private Insn control(Instruction it) {
    long near = it.getNearBranchTarget();
    return switch (it.getFlowControl()) {
      case FlowControl.CONDITIONAL_BRANCH -> branch(it.getConditionCode(), near);
      case FlowControl.UNCONDITIONAL_BRANCH ->
          Insn.leading(Op.JUMP, Flow.JUMP, near, 0, stubs.getOrDefault(near, ""));
      case FlowControl.INDIRECT_BRANCH ->
          farTarget != 0 && it.getOp0Kind() == OpKind.REGISTER
              ? Insn.leading(Op.JUMP, Flow.END, farTarget, 0, "")
              : Insn.leading(
                  Op.SWITCH, Flow.INDIRECT, 0, X86Registers.bit(it.getMemoryIndex()), "");
      case FlowControl.CALL -> call(near, false);
      case FlowControl.INDIRECT_CALL -> call(farTarget, true);
      case FlowControl.RETURN -> Insn.leading(Op.RETURN, Flow.END, 0, X86Registers.RESULTS, "");
      default -> Insn.leading(Op.NOTHING, Flow.END, 0, 0, "");
    };
  }

  private static Insn branch(int code, long target) {
    Condition condition =
        switch (code) {
          case ConditionCode.E -> Condition.EQUAL;
          case ConditionCode.NE -> Condition.NOT_EQUAL;
          case ConditionCode.L, ConditionCode.LE -> Condition.LESS;
          case ConditionCode.G, ConditionCode.GE -> Condition.GREATER;
          default -> Condition.UNKNOWN;
        };
    Op op =
        switch (code) {
          case ConditionCode.E, ConditionCode.NE -> Op.BRANCH_EQUAL;
          case ConditionCode.A, ConditionCode.AE, ConditionCode.B, ConditionCode.BE ->
              Op.BRANCH_BOUND;
          default -> Op.BRANCH_ORDER;
        };
    return Insn.branch(op, condition, target, X86Registers.FLAGS, Constants.NONE);
  }

  private Insn call(long target, boolean indirect) {
    Op op = indirect ? Op.CALL_STUB : Op.calling(target, stubs);
    return Insn.call(
        op,
        target,
        fresh & X86Registers.ARGUMENTS,
        X86Registers.RESULTS,
        op == Op.TRAP ? request : op == Op.CALL && cached ? Constants.UNKNOWN : Constants.NONE,
        stubs.getOrDefault(target, ""));
  }

  private Insn plain(Instruction it) {
    Op op = mnemonics.of(it.getMnemonic());
    if (op == Op.NOTHING
        || op == Op.PADDING
        || (it.getOp0Register() == Register.RSP && op != Op.COMPARE)) {
      return Insn.leading(op == Op.PADDING ? op : Op.NOTHING, Flow.NEXT, 0, 0, "");
    }
    int count = it.getOpCount();
    boolean implicit = count == 1 && (op == Op.MULTIPLY || op == Op.DIVIDE);
    boolean writesFirst = op != Op.COMPARE && op != Op.COMPARE_FLOAT && !implicit;
    boolean readsFirst = !writesFirst || updates(it, op);
    long reads = implicit ? X86Registers.RAX : it.getRflagsRead() != 0 ? X86Registers.FLAGS : 0;
    long writes = implicit ? X86Registers.RAX | X86Registers.RDX : 0;
    long constant = ownConstant(it);
    MemoryAccess access = MemoryAccess.NONE;
    for (int operand = 0; operand < count; operand++) {
      boolean read = operand > 0 ? !onlyMerges(it, op, operand) : readsFirst;
      boolean written = operand == 0 && writesFirst;
      int kind = it.getOpKind(operand);
      if (kind == OpKind.REGISTER) {
        long bit = X86Registers.bit(it.getOpRegister(operand));
        reads |= read ? bit : 0;
        writes |= written ? bit : 0;
      } else if (kind == OpKind.MEMORY && it.isIPRelativeMemoryOperand()) {
        constant = Constants.UNKNOWN;
      } else if (kind == OpKind.MEMORY) {
        access = access(it, read, written);
      } else if (kind >= OpKind.IMMEDIATE8 && kind <= OpKind.IMMEDIATE32TO64) {
        constant = kind == OpKind.IMMEDIATE32 ? it.getImmediate32() : it.getImmediate(operand);
      }
    }
    if (op == Op.ADDRESS) {
      reads = access.registers();
      constant = access.offset() == 0 ? constant : access.offset();
      op = pointers.isDecodedBy(it) && access.offset() == 0 ? Op.COPY : op;
      op = access.area() == Area.THREAD ? Op.THREAD : op;
      access = MemoryAccess.NONE;
    } else if (isZeroing(it, op)) {
      reads = 0;
      constant = 0;
    }
    // The mask belongs to an AND that was folded in, and the test is against zero.
    constant = it.getMnemonic() == Mnemonic.TEST ? 0 : constant;
    op = byOperands(it, op, access, reads);
    writes |= op != Op.COPY && it.getRflagsModified() != 0 ? X86Registers.FLAGS : 0;
    return Insn.of(op, reads, writes, access, constant);
  }

  private Op byOperands(Instruction it, Op op, MemoryAccess access, long reads) {
    if (it.getLockPrefix() || (it.getMnemonic() == Mnemonic.XCHG && access.isInHeap())) {
      // HotSpot completes earlier stores with a locked addition to the stack.
      return access.area() == Area.FRAME ? Op.FENCE : Op.ATOMIC;
    } else if (access.area() == Area.THREAD) {
      return Op.THREAD;
    } else if (access.isInHeap() && access.stores()) {
      return access.area() == Area.FIELD ? Op.STORE : Op.STORE_ELEMENT;
    } else if (access.isInHeap() && (op == Op.COPY || op == Op.NARROW)) {
      return access.area() == Area.FIELD ? Op.LOAD : Op.LOAD_ELEMENT;
    } else if (reads == 0 && !access.loads() && (op == Op.COPY || op == Op.XOR)) {
      return Op.CONSTANT;
    } else if (reads == 0 && op == Op.ADDRESS) {
      return Op.CONSTANT;
    }
    return pointers.isShiftedBy(it) ? Op.COPY : op;
  }

  /** Whether the first operand is a source as well as the destination. */
  private static boolean updates(Instruction it, Op op) {
    return switch (op) {
      case COPY, NARROW, CONVERT, SQUARE_ROOT, ADDRESS -> false;
      case MULTIPLY_ADD -> true;
      case BITS -> it.getOpCount() == 1;
      case SELECT -> it.getOpCount() == 2 && it.getEncoding() == EncodingKind.LEGACY;
      default -> it.getOpCount() <= 2 && it.getEncoding() == EncodingKind.LEGACY;
    };
  }

  /** The first source of a scalar root or conversion supplies lanes that the JIT does not use. */
  private static boolean onlyMerges(Instruction it, Op op, int operand) {
    return operand == 1
        && (op == Op.SQUARE_ROOT || op == Op.CONVERT)
        && it.getOpCount() > 2
        && it.getOp2Kind() != OpKind.IMMEDIATE8;
  }

  private static boolean isZeroing(Instruction it, Op op) {
    int last = it.getOpCount() - 1;
    return op == Op.XOR && last > 0 && isSameRegister(it, last - 1, last);
  }

  private static boolean isSameRegister(Instruction it, int first, int second) {
    return it.getOpKind(first) == OpKind.REGISTER
        && it.getOpKind(second) == OpKind.REGISTER
        && it.getOpRegister(first) == it.getOpRegister(second);
  }

  /** One that is no immediate operand. The register for the heap's base mostly holds zero. */
  private long ownConstant(Instruction it) {
    return switch (it.getMnemonic()) {
      case Mnemonic.INC, Mnemonic.DEC -> 1;
      case Mnemonic.NOT -> -1;
      case Mnemonic.MOV -> pointers.isHeapBase(it.getOp1Register()) ? 0 : Constants.NONE;
      case Mnemonic.CMP -> pointers.isHeapBase(it.getOp0Register()) ? 0 : Constants.NONE;
      default -> Constants.NONE;
    };
  }

  private MemoryAccess access(Instruction it, boolean loads, boolean stores) {
    int base = it.getMemoryBase();
    boolean decodes = pointers.isDecodedBy(it);
    Area area =
        switch (base) {
          case Register.RSP -> Area.FRAME;
          case Register.R15 -> Area.THREAD;
          default -> it.getMemoryIndex() == Register.NONE || decodes ? Area.FIELD : Area.ELEMENT;
        };
    return new MemoryAccess(
        area,
        loads,
        stores,
        (decodes ? 0 : X86Registers.bit(base)) | X86Registers.bit(it.getMemoryIndex()),
        (int) it.getMemoryDisplacement64(),
        MemorySize.getSize(it.getMemorySize()));
  }
}
