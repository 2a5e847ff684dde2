package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Shift;
import dev.hotline.annotator.attribution.arm64.Operand.Target;
import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.Insn.Flow;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Puts the instructions of one piece of code into neutral terms, one after the other. */
final class A64Lowering {
  // The JVM's other stubs are leaves, such as those that copy arrays.
  private static final Pattern ENTERS_JVM = Pattern.compile("Runtime|_Java$|Blob$|barrier|throw");
  private static final Insn NOTHING = Insn.leading(Op.NOTHING, Flow.NEXT, 0, 0, "");

  private final CodeWords words;
  private final Map<Long, String> stubs;

  // The bit of the register for the heap's base, or 0 where the JIT uses that as any other.
  private final long heapBase;

  // A constant is built in pieces, and a far target is such a constant.
  private Insn previous = NOTHING;
  private long request = Constants.NONE;

  // Those that were written since the last jump or call. Any other is stale, and no argument.
  private long fresh;

  A64Lowering(CodeWords words, Map<Long, String> stubs, boolean compressed) {
    this.words = words;
    this.stubs = stubs;
    this.heapBase =
        compressed && !words.mayWrite(A64Registers.HEAP_BASE) ? 1L << A64Registers.HEAP_BASE : 0;
  }

  /** The parts of the next instruction. */
  List<Insn> next(int offset) {
    Instruction it = words.at(offset);
    List<Insn> parts =
        it.isKnown()
            ? lower(it, words.at(offset - Instruction.BYTES))
            : List.of(
                Insn.leading(Op.UNKNOWN, words.isData(offset) ? Flow.END : Flow.NEXT, 0, 0, ""));
    Insn last = parts.get(parts.size() - 1);
    boolean goesOn = last.flow() == Flow.NEXT && !last.op().isCall();
    fresh = goesOn ? fresh | parts.get(0).writes() | last.writes() : 0;
    request = last.writes() == 1L << A64Registers.REQUEST ? last.constant() : request;
    previous = last;
    return parts;
  }

  private List<Insn> lower(Instruction it, Instruction before) {
    long target = it.last() instanceof Target at ? at.address() : 0;
    long named = A64Registers.bits(it.get(0));
    long built = isBuilt(named) ? previous.constant() : 0;
    return switch (it.mnemonic()) {
      case "b" -> List.of(Insn.leading(Op.JUMP, Flow.JUMP, target, 0, nameOf(target)));
      case "br" ->
          List.of(
              isBuilt(named)
                  ? Insn.leading(Op.JUMP, Flow.END, built, 0, nameOf(built))
                  : Insn.leading(Op.SWITCH, Flow.INDIRECT, 0, named, ""));
      case "bl" -> List.of(call(words.beyondTrampoline(target), true));
      case "blr" -> List.of(call(built, false));
      case "ret" -> List.of(Insn.leading(Op.RETURN, Flow.END, 0, A64Registers.RESULTS, ""));
      case "brk", "hlt", "dcps1", "udf" -> List.of(Insn.leading(Op.NOTHING, Flow.END, 0, 0, ""));
      case "cbz", "cbnz", "tbz", "tbnz" -> List.of(test(it, target));
      default -> it.mnemonic().startsWith("b.") ? List.of(branch(it, target)) : plain(it, before);
    };
  }

  private boolean isBuilt(long register) {
    return previous.op() == Op.CONSTANT && previous.writes() == register;
  }

  private String nameOf(long target) {
    return stubs.getOrDefault(target, "");
  }

  private Insn call(long target, boolean direct) {
    String name = nameOf(target);
    Op op = direct || !name.isEmpty() ? Op.calling(target, stubs) : Op.CALL_STUB;
    if (op == Op.CALL_JVM && !name.isEmpty() && !ENTERS_JVM.matcher(name).find()) {
      op = Op.CALL_STUB;
    }
    boolean cached = op == Op.CALL && isBuilt(1L << A64Registers.CACHE);
    long constant = op == Op.TRAP ? request : cached ? Constants.UNKNOWN : Constants.NONE;
    return Insn.call(
        op, target, fresh & A64Registers.ARGUMENTS, A64Registers.RESULTS, constant, name);
  }

  /** It compares with zero. A test of the top bit is one of the sign. */
  private static Insn test(Instruction it, long target) {
    boolean onZero = !it.mnemonic().endsWith("nz");
    long reads = A64Registers.bits(it.get(0));
    return it.immediate(1) == (it.isWide() ? Long.SIZE : Integer.SIZE) - 1
        ? Insn.branch(
            Op.BRANCH_ORDER, onZero ? Condition.GREATER : Condition.LESS, target, reads, 0)
        : Insn.branch(
            Op.BRANCH_EQUAL, onZero ? Condition.EQUAL : Condition.NOT_EQUAL, target, reads, 0);
  }

  private static Insn branch(Instruction it, long target) {
    Condition condition =
        switch (it.mnemonic()) {
          case "b.eq" -> Condition.EQUAL;
          case "b.ne" -> Condition.NOT_EQUAL;
          case "b.lt", "b.le" -> Condition.LESS;
          case "b.gt", "b.ge" -> Condition.GREATER;
          default -> Condition.UNKNOWN;
        };
    Op op =
        switch (it.mnemonic()) {
          case "b.eq", "b.ne" -> Op.BRANCH_EQUAL;
          case "b.cs", "b.cc", "b.hi", "b.ls" -> Op.BRANCH_BOUND;
          default -> Op.BRANCH_ORDER;
        };
    return Insn.branch(op, condition, target, A64Registers.FLAGS, Constants.NONE);
  }

  private List<Insn> plain(Instruction it, Instruction before) {
    Op op = A64Mnemonics.of(it).op();
    long named = A64Registers.bits(it.get(0));
    if (op == Op.NOTHING || (it.has(0, Register.STACK) && op != Op.COMPARE)) {
      return List.of(NOTHING);
    } else if (op == Op.PADDING || (it.is("movk") && it.has(0, Register.ZERO))) {
      // After a call, such moves hold data for the JVM.
      return List.of(Insn.leading(Op.PADDING, Flow.NEXT, 0, 0, ""));
    } else if (op == Op.ORDERING) {
      return List.of(Insn.leading(op, Flow.NEXT, 0, 0, ""));
    } else if (it.last() instanceof Target at) {
      return constant(named, op == Op.LOAD ? Constants.UNKNOWN : at.address());
    } else if (it.is("movk") && isBuilt(named) && Constants.isKnown(previous.constant())) {
      int place = it.last() instanceof Shift shift ? shift.amount() : 0;
      long value = (previous.constant() & ~(0xffffL << place)) | it.immediate(1) << place;
      return constant(named, it.isWide() ? value : (int) value);
    } else if (it.is("add") && before.is("adrp") && isBuilt(A64Registers.bits(it.get(1)))) {
      return constant(named, previous.constant() + it.immediate(2));
    }
    Operand.Address address = it.address();
    return address != null
        ? new Accesses(it, address, heapBase).parts()
        : new Computations(it, heapBase).parts();
  }

  private static List<Insn> constant(long register, long value) {
    return List.of(Insn.of(Op.CONSTANT, 0, register, MemoryAccess.NONE, value));
  }
}
