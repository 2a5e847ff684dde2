package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import dev.hotline.annotator.bytecode.ClassRepository;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What each bytecode does, and each method that the JIT replaces with an instruction or two. */
final class Operations {
  // From IADD, the opcodes come in fours: int, long, float, double.
  private static final List<Op> ARITHMETIC =
      List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.DIVIDE, Op.NEGATE);

  // From ISHL, they come in twos: int, long.
  private static final List<Op> LOGIC =
      List.of(Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.SHIFT_RIGHT, Op.AND, Op.OR, Op.XOR);

  private static final Set<String> NUMERIC_CLASSES =
      Set.of("Math", "StrictMath", "Integer", "Long", "Short", "Character", "Float", "Double");

  private Operations() {}

  static Operation of(AbstractInsnNode insn, ClassRepository classes) {
    int opcode = insn.getOpcode();
    if (opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG) {
      int index = opcode - Opcodes.IADD;
      return new Operation(ARITHMETIC.get(index / 4), index % 4 >= 2);
    }
    if (insn instanceof FieldInsnNode field) {
      return Operation.of(of(field, classes));
    }
    return Operation.of(insn instanceof MethodInsnNode call ? of(call) : of(opcode));
  }

  private static Op of(FieldInsnNode field, ClassRepository classes) {
    return switch (field.getOpcode()) {
      case Opcodes.GETSTATIC -> classes.isFinal(field) ? Op.CONSTANT : Op.LOAD;
      case Opcodes.GETFIELD -> Op.LOAD;
      // Storing a reference brings the collector's barriers with it.
      default -> field.desc.length() > 1 ? Op.EXPANSION : Op.STORE;
    };
  }

  private static Op of(int opcode) {
    if (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC) {
      return Op.CONSTANT;
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      return Op.LOAD;
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return opcode == Opcodes.AASTORE ? Op.EXPANSION : Op.STORE;
    } else if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR) {
      return LOGIC.get((opcode - Opcodes.ISHL) / 2);
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.D2F) {
      return opcode == Opcodes.I2L || opcode == Opcodes.L2I ? Op.COPY : Op.CONVERT;
    } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
      return Op.COMPARE;
    } else if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE) {
      return Op.BRANCH;
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      return Op.RETURN;
    }
    return switch (opcode) {
      case Opcodes.IINC -> Op.ADD;
      case Opcodes.I2B, Opcodes.I2C, Opcodes.I2S -> Op.NARROW;
      case Opcodes.GOTO -> Op.JUMP;
      case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH, Opcodes.IFNULL, Opcodes.IFNONNULL ->
          Op.BRANCH;
      case Opcodes.ARRAYLENGTH -> Op.LOAD;
      case Opcodes.INVOKEDYNAMIC -> Op.CALL;
      default -> opcode >= Opcodes.NEW ? Op.EXPANSION : Op.NOTHING;
    };
  }

  private static Op of(MethodInsnNode call) {
    if (call.owner.equals("jdk/internal/misc/Unsafe")
        && call.desc.startsWith("(Ljava/lang/Object;J")
        && call.name.matches("(get|put)(?!And|Reference).*")) {
      return call.name.startsWith("get") ? Op.LOAD : Op.STORE;
    }
    if (!call.owner.startsWith("java/lang/")
        || !NUMERIC_CLASSES.contains(call.owner.substring("java/lang/".length()))) {
      return Op.CALL;
    }
    return switch (call.name) {
      case "sqrt" -> Op.SQUARE_ROOT;
      case "fma" -> Op.MULTIPLY_ADD;
      case "min", "max", "abs" -> Op.SELECT;
      case "floor", "ceil", "rint" -> Op.CONVERT;
      case "rotateLeft", "rotateRight" -> Op.ROTATE;
      case "bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "reverseBytes" -> Op.BITS;
      case "multiplyHigh", "unsignedMultiplyHigh", "multiplyExact" -> Op.MULTIPLY;
      case "addExact", "incrementExact" -> Op.ADD;
      case "subtractExact", "decrementExact" -> Op.SUBTRACT;
      case "divideUnsigned", "remainderUnsigned" -> Op.DIVIDE;
      case "floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble" ->
          Op.COPY;
      default -> Op.CALL;
    };
  }
}
