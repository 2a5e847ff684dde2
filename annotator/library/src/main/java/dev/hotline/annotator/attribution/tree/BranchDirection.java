package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.bytecode.Operands;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Tells which way an {@code if} or a switch goes from the outcome of the comparison that it became.
 */
final class BranchDirection {
  // The opcodes from IFEQ come in sixes.
  private static final Condition[] CONDITIONS = {
    Condition.EQUAL,
    Condition.NOT_EQUAL,
    Condition.LESS,
    Condition.GREATER,
    Condition.GREATER,
    Condition.LESS
  };

  private BranchDirection() {}

  /**
   * A position, or {@link BytecodeFlow#NONE} unless the instruction surely compares what the
   * bytecode does.
   */
  static int successor(
      MethodFacts code, int position, boolean outermost, Condition condition, long compared) {
    if (code.plainAction(position).isIf()) {
      return jumps(code, position, outermost, condition, compared)
          .map(jumps -> jumps ? code.graph().successors(position)[0] : position + 1)
          .orElse(BytecodeFlow.NONE);
    }
    AbstractInsnNode insn = code.code().insn(position);
    if (condition != Condition.EQUAL || compared != (int) compared) {
      return BytecodeFlow.NONE;
    } else if (insn instanceof LookupSwitchInsnNode lookup
        && lookup.keys.contains((int) compared)) {
      return code.code().positionOf(lookup.labels.get(lookup.keys.indexOf((int) compared)));
    } else if (insn instanceof TableSwitchInsnNode table
        && compared >= table.min
        && compared - table.min < table.labels.size()) {
      return code.code().positionOf(table.labels.get((int) compared - table.min));
    }
    return BytecodeFlow.NONE;
  }

  private static Optional<Boolean> jumps(
      MethodFacts code, int position, boolean outermost, Condition condition, long compared) {
    int opcode = code.opcode(position);
    Condition own =
        opcode >= Opcodes.IFNULL
            ? CONDITIONS[opcode - Opcodes.IFNULL]
            : CONDITIONS[(opcode - Opcodes.IFEQ) % CONDITIONS.length];
    if ((condition != own && condition != own.negated())
        || code.plainAction(position) == Action.IF_FLOAT) {
      return Optional.empty();
    }
    int comparison = code.followsComparison(position) ? position - 1 : position;
    Operands operands = code.code().operands();
    long constant = code.constant(position);
    if (operands.count(comparison) == 2) {
      int[] second = operands.sources(comparison, 1);
      boolean fixed = second.length == 1 && second[0] >= 0;
      constant = fixed && isConstant(code, second[0]) ? code.constant(second[0]) : Constants.NONE;
    }
    boolean ordered = own == Condition.LESS || own == Condition.GREATER;
    // The JIT may swap two operands, unless one is a constant, and may move that by one.
    boolean same =
        ordered
            ? Constants.isKnown(constant) && Math.abs(constant - compared) <= 1
            : constant == compared;
    return same && operands.count(comparison) > 0 && isPlain(code, comparison, outermost)
        ? Optional.of(condition == own)
        : Optional.empty();
  }

  private static boolean isConstant(MethodFacts code, int position) {
    return code.plainAction(position) == Action.CONSTANT;
  }

  /** Not a value that stands for the outcome of another test, which the JIT may make instead. */
  private static boolean isPlain(MethodFacts code, int comparison, boolean outermost) {
    int opcode = code.opcode(comparison);
    boolean mayBeFlag = opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE;
    for (int source : code.code().operands().sources(comparison, 0)) {
      Action action = source < 0 ? Action.PASS : code.plainAction(source);
      boolean unsure =
          switch (action) {
            case PASS -> mayBeFlag && !(source < 0 && outermost);
            case CALL, CHECK_TYPE, ATOMIC, XOR, OR, CONSTANT -> mayBeFlag;
            default -> false;
          };
      if (unsure) {
        return false;
      }
    }
    return true;
  }
}
