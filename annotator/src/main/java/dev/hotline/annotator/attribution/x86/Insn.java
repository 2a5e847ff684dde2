package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.info.InstructionInfo;
import com.github.icedland.iced.x86.info.OpAccess;
import com.github.icedland.iced.x86.info.UsedRegister;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import java.util.EnumSet;
import java.util.Set;

/** One instruction: what it does, and the locations that it reads and writes. */
public final class Insn {
  private static final int MAX_FRAME_BYTES = 1 << 14;
  private static final Set<Op> ONE_CYCLE =
      EnumSet.of(
          Op.ADD,
          Op.SUBTRACT,
          Op.NEGATE,
          Op.AND,
          Op.OR,
          Op.XOR,
          Op.SHIFT_LEFT,
          Op.SHIFT_RIGHT,
          Op.ROTATE,
          Op.NARROW,
          Op.ADDRESS);

  private final Instruction decoded;
  private final Operation operation;
  private long reads;
  private long writes;
  private int slotRead = Locations.NONE;
  private int slotWritten = Locations.NONE;
  private boolean loads;
  private boolean stores;

  Insn(Instruction decoded, InstructionInfo info, Mnemonics mnemonics) {
    this.decoded = decoded;
    noteRegisters(info);
    noteMemory(info);
    this.operation = classify(mnemonics.operationOf(decoded.getMnemonic()));
    if (operation.op() == Op.CALL) {
      reads = Locations.ARGUMENTS;
      writes = Locations.RESULTS;
    } else if (operation.op() == Op.NOTHING || operation.op() == Op.CONSTANT) {
      reads = 0;
    } else if (operation.op() == Op.RETURN) {
      reads = Locations.RESULTS;
    } else if (operation.op() == Op.POLL) {
      reads = Locations.bit(decoded.getMemoryBase());
    } else if (mergesUpperLanes()) {
      reads &= ~Locations.bit(decoded.getOp1Register()) | Locations.bit(decoded.getOp2Register());
    }
  }

  private void noteRegisters(InstructionInfo info) {
    // It writes only lanes that the JIT does not use.
    if (is(Mnemonic.VZEROUPPER)) {
      return;
    }
    for (UsedRegister used : info.getUsedRegisters()) {
      long bit = Locations.bit(used.getRegister());
      reads |= isRead(used.getAccess()) ? bit : 0;
      writes |= isWrite(used.getAccess()) ? bit : 0;
    }
    reads |= decoded.getRflagsRead() != 0 ? 1L << Locations.FLAGS : 0;
    writes |= decoded.getRflagsModified() != 0 ? 1L << Locations.FLAGS : 0;
    // With compressed pointers, this register is the heap's base.
    if (decoded.getMemoryBase() == Register.R12 && decoded.getMemoryIndex() != Register.NONE) {
      reads &= ~Locations.bit(Register.R12);
    }
  }

  private void noteMemory(InstructionInfo info) {
    for (int operand = 0; operand < decoded.getOpCount(); operand++) {
      if (decoded.getOpKind(operand) == OpKind.MEMORY) {
        int access = info.getOpAccess(operand);
        long offset = decoded.getMemoryDisplacement64();
        if (decoded.getMemoryBase() == Register.RSP) {
          int slot =
              Locations.SLOTS + (int) Math.floorMod(offset, (long) MAX_FRAME_BYTES) / Integer.BYTES;
          slotRead = isRead(access) ? slot : Locations.NONE;
          slotWritten = isWrite(access) ? slot : Locations.NONE;
        } else if (!decoded.isIPRelativeMemoryOperand()) {
          loads = isRead(access);
          stores = isWrite(access);
        }
      }
    }
  }

  private static boolean isRead(int access) {
    return access == OpAccess.READ
        || access == OpAccess.COND_READ
        || access == OpAccess.READ_WRITE
        || access == OpAccess.READ_COND_WRITE
        || access == OpAccess.COND_WRITE;
  }

  private static boolean isWrite(int access) {
    return access == OpAccess.WRITE
        || access == OpAccess.COND_WRITE
        || access == OpAccess.READ_WRITE
        || access == OpAccess.READ_COND_WRITE;
  }

  private Operation classify(Operation byName) {
    return switch (decoded.getFlowControl()) {
      case FlowControl.CALL, FlowControl.INDIRECT_CALL -> Operation.of(Op.CALL);
      case FlowControl.CONDITIONAL_BRANCH, FlowControl.INDIRECT_BRANCH -> Operation.of(Op.BRANCH);
      case FlowControl.UNCONDITIONAL_BRANCH -> Operation.of(Op.JUMP);
      case FlowControl.RETURN -> Operation.of(Op.RETURN);
      default -> classifyByOperands(byName);
    };
  }

  private Operation classifyByOperands(Operation byName) {
    Op op = byName.op();
    boolean readsNothing = (reads & ~(1L << Locations.FLAGS)) == 0 && slotRead == Locations.NONE;
    if (is(Mnemonic.TEST) && loads && decoded.getOp1Register() == Register.EAX) {
      return Operation.of(Op.POLL);
    } else if (usesThread() && op == Op.COPY) {
      return Operation.of(Op.OTHER);
    } else if (stores || isFence()) {
      return Operation.of(Op.STORE);
    } else if (loads && (op == Op.COPY || op == Op.NARROW || op == Op.OTHER)) {
      return Operation.of(Op.LOAD);
    } else if (readsNothing && !loads && (op == Op.COPY || op == Op.XOR || op == Op.ADDRESS)) {
      return Operation.of(Op.CONSTANT);
    }
    return byName;
  }

  /**
   * The first source of a scalar root or conversion only supplies lanes that the JIT does not use.
   */
  private boolean mergesUpperLanes() {
    return (operation.op() == Op.SQUARE_ROOT || operation.op() == Op.CONVERT)
        && decoded.getOpCount() > 2
        && decoded.getOp2Kind() != OpKind.IMMEDIATE8;
  }

  public Operation operation() {
    return operation;
  }

  public Op op() {
    return operation.op();
  }

  /** Whether it reads memory other than the stack frame and the code's own constants. */
  public boolean loads() {
    return loads && !usesThread();
  }

  /** Whether it {@link #loads} from an address that has another's result in it. */
  public boolean loadsAt(Insn other) {
    long address = Locations.bit(decoded.getMemoryBase()) | Locations.bit(decoded.getMemoryIndex());
    return loads() && (address & other.writes) != 0;
  }

  /** Whether it addresses the JVM's data for the current thread. */
  public boolean usesThread() {
    return decoded.getMemoryBase() == Register.R15;
  }

  /** Whether it compares a field of the current thread's with a constant. */
  public boolean testsThreadFlag() {
    return is(Mnemonic.CMP) && usesThread() && hasImmediate();
  }

  public boolean isMoveFromMemory() {
    return is(Mnemonic.MOV) && decoded.getOp1Kind() == OpKind.MEMORY;
  }

  /** Whether its last operand is a number. */
  public boolean hasImmediate() {
    int kind = decoded.getOpKind(Math.max(0, decoded.getOpCount() - 1));
    return kind >= OpKind.IMMEDIATE8 && kind <= OpKind.IMMEDIATE32TO64;
  }

  public boolean addsConstant() {
    return (is(Mnemonic.ADD) && hasImmediate()) || is(Mnemonic.INC) || is(Mnemonic.DEC);
  }

  /** Whether it divides floats or doubles, or takes their roots, which one unit does. */
  public boolean usesDivider() {
    return op() == Op.SQUARE_ROOT || (op() == Op.DIVIDE && operation.floating());
  }

  /** Whether it computes on general registers, and waits for no load. */
  public boolean isOnIntegerRegisters() {
    return !loads && Register.isGPR(decoded.getOp0Register());
  }

  /** Whether it loads a byte or a short, and extends it. */
  public boolean isNarrowLoad() {
    return loads && (is(Mnemonic.MOVZX) || is(Mnemonic.MOVSX));
  }

  /** Whether it writes only the lanes that one of AVX-512's masks picks. */
  public boolean storesUnderMask() {
    return stores && decoded.hasOpMask();
  }

  /** Whether it is a locked addition to the stack, with which HotSpot completes earlier stores. */
  public boolean isFence() {
    return decoded.getLockPrefix() && decoded.getMemoryBase() == Register.RSP;
  }

  public boolean takesOneCycle() {
    return ONE_CYCLE.contains(op()) && isOnIntegerRegisters();
  }

  /** Whether both are one operation on one kind of number. */
  public boolean isLike(Insn other) {
    return is(other.decoded.getMnemonic());
  }

  /** Whether both read one register. */
  public boolean sharesRegisterWith(Insn other) {
    return (reads & other.reads) != 0;
  }

  Instruction decoded() {
    return decoded;
  }

  boolean is(int mnemonic) {
    return decoded.getMnemonic() == mnemonic;
  }

  boolean writes(int location) {
    return location < Locations.SLOTS ? (writes >>> location & 1) != 0 : location == slotWritten;
  }

  int[] inputs() {
    return locations(reads, slotRead);
  }

  int[] outputs() {
    return locations(writes, slotWritten);
  }

  private static int[] locations(long registers, int slot) {
    int[] all = new int[Long.bitCount(registers) + (slot == Locations.NONE ? 0 : 1)];
    long rest = registers;
    for (int i = 0; i < all.length; i++, rest &= rest - 1) {
      all[i] = rest == 0 ? slot : Long.numberOfTrailingZeros(rest);
    }
    return all;
  }
}
