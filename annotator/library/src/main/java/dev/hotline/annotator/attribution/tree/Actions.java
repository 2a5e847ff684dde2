package dev.hotline.annotator.attribution.tree;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What each bytecode does, whatever became of it in one compilation. */
final class Actions {
  // From IADD, the opcodes come in fours: int, long, float, double.
  private static final List<Action> ARITHMETIC =
      List.of(
          Action.ADD,
          Action.SUBTRACT,
          Action.MULTIPLY,
          Action.DIVIDE,
          Action.DIVIDE,
          Action.NEGATE);
  private static final List<Action> FLOATING =
      List.of(
          Action.FLOAT_ADD,
          Action.FLOAT_ADD,
          Action.FLOAT_MULTIPLY,
          Action.FLOAT_DIVIDE,
          Action.INTRINSIC,
          Action.NEGATE);

  // From ISHL, they come in twos: int, long.
  private static final List<Action> LOGIC =
      List.of(
          Action.SHIFT_LEFT,
          Action.SHIFT_RIGHT,
          Action.SHIFT_RIGHT,
          Action.AND,
          Action.OR,
          Action.XOR);

  private static final Set<String> NUMERIC_CLASSES =
      Set.of("Math", "StrictMath", "Integer", "Long", "Short", "Character", "Float", "Double");

  private Actions() {}

  /** A call that may be inlined is {@link Action#CALL}. */
  static Action of(AbstractInsnNode insn, int opcodeBefore) {
    int opcode = insn.getOpcode();
    if (insn instanceof MethodInsnNode call) {
      return of(call);
    } else if (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC) {
      return Action.CONSTANT;
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      return Action.GET_ELEMENT;
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return Action.PUT_ELEMENT;
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG) {
      int index = opcode - Opcodes.IADD;
      return (index % 4 >= 2 ? FLOATING : ARITHMETIC).get(index / 4);
    } else if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR) {
      return LOGIC.get((opcode - Opcodes.ISHL) / 2);
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.D2F) {
      return opcode == Opcodes.I2L || opcode == Opcodes.L2I ? Action.PASS : Action.CONVERT;
    } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
      return Action.PASS;
    } else if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ACMPNE) {
      return ofIf(opcode, opcodeBefore);
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      return Action.RETURN;
    }
    return switch (opcode) {
      case Opcodes.IINC -> Action.ADD;
      case Opcodes.I2B, Opcodes.I2C, Opcodes.I2S -> Action.NARROW;
      case Opcodes.GOTO -> Action.GOTO;
      case Opcodes.IFNULL, Opcodes.IFNONNULL -> Action.IF_EQUAL;
      case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> Action.SWITCH;
      case Opcodes.GETSTATIC, Opcodes.GETFIELD -> Action.GET_FIELD;
      case Opcodes.PUTSTATIC, Opcodes.PUTFIELD -> Action.PUT_FIELD;
      case Opcodes.ARRAYLENGTH -> Action.LENGTH;
      case Opcodes.INVOKEDYNAMIC -> Action.CALL;
      case Opcodes.NEW, Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> Action.NEW;
      case Opcodes.ATHROW -> Action.THROW;
      case Opcodes.CHECKCAST, Opcodes.INSTANCEOF -> Action.CHECK_TYPE;
      case Opcodes.MONITORENTER, Opcodes.MONITOREXIT -> Action.MONITOR;
      default -> Action.NOTHING;
    };
  }

  private static Action ofIf(int opcode, int opcodeBefore) {
    if (opcodeBefore >= Opcodes.FCMPL && opcodeBefore <= Opcodes.DCMPG) {
      return Action.IF_FLOAT;
    }
    // They come in sixes, of which the first two test for equality.
    return (opcode - Opcodes.IFEQ) % 6 < 2 ? Action.IF_EQUAL : Action.IF_ORDER;
  }

  private static Action of(MethodInsnNode call) {
    boolean unsafe =
        call.owner.equals("jdk/internal/misc/Unsafe")
            && call.desc.startsWith("(Ljava/lang/Object;J");
    if (unsafe || call.owner.equals("java/lang/invoke/VarHandle")) {
      return ofRaw(call.name, unsafe);
    } else if (call.name.equals("clone") && call.owner.startsWith("[")) {
      return Action.COPY_ARRAY;
    } else if (call.name.equals("getClass") && call.desc.equals("()Ljava/lang/Class;")) {
      return Action.CHECK_TYPE;
    } else if (!call.owner.startsWith("java/lang/")) {
      return Action.CALL;
    }
    String type = call.owner.substring("java/lang/".length());
    if (NUMERIC_CLASSES.contains(type)) {
      return ofNumeric(call.name);
    }
    return switch (type + "." + call.name) {
      case "System.arraycopy" -> Action.COPY_ARRAY;
      case "Object.<init>" -> Action.NOTHING;
      case "Class.cast", "Class.isInstance" -> Action.CHECK_TYPE;
      default -> Action.CALL;
    };
  }

  private static Action ofRaw(String name, boolean unsafe) {
    if (name.startsWith("getAnd") || name.contains("ompareAnd")) {
      return Action.ATOMIC;
    } else if (name.startsWith("get")) {
      return Action.GET_RAW;
    }
    return name.startsWith(unsafe ? "put" : "set") ? Action.PUT_RAW : Action.CALL;
  }

  private static Action ofNumeric(String name) {
    return switch (name) {
      case "sqrt" -> Action.SQUARE_ROOT;
      case "fma" -> Action.MULTIPLY_ADD;
      case "min", "max", "abs" -> Action.SELECT;
      case "floor", "ceil", "rint" -> Action.CONVERT;
      case "rotateLeft", "rotateRight" -> Action.ROTATE;
      case "bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "reverseBytes" ->
          Action.BITS;
      case "multiplyHigh", "unsignedMultiplyHigh", "multiplyExact" -> Action.MULTIPLY;
      case "addExact", "incrementExact" -> Action.ADD;
      case "subtractExact", "decrementExact" -> Action.SUBTRACT;
      case "divideUnsigned", "remainderUnsigned" -> Action.DIVIDE;
      case "floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble" ->
          Action.PASS;
      // The JIT calls a stub for these, whatever their bytecode does.
      case "log", "log10", "exp", "pow", "sin", "cos", "tan", "tanh", "cbrt" -> Action.INTRINSIC;
      default -> Action.CALL;
    };
  }
}
