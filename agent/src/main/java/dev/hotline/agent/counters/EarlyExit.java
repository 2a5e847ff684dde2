package dev.hotline.agent.counters;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** How control can fail to get past an instruction. Later constants are the worse. */
enum EarlyExit {
  NONE,
  /** It may throw, which a handler can count. */
  THROWS,
  /** It may also be waiting when the counts are read, or end the JVM, which no probe can see. */
  MAY_NOT_RETURN;

  private static final Set<String> QUICK_CLASSES =
      Set.of(
          "java/lang/Math",
          "java/lang/StrictMath",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double",
          "java/lang/Character");

  static EarlyExit of(AbstractInsnNode insn, String owner) {
    int opcode = insn.getOpcode();
    if (insn instanceof MethodInsnNode) {
      return alwaysEnds((MethodInsnNode) insn) ? THROWS : MAY_NOT_RETURN;
    } else if (opcode == Opcodes.INVOKEDYNAMIC || opcode == Opcodes.MONITORENTER) {
      return MAY_NOT_RETURN;
    } else if (insn instanceof FieldInsnNode) {
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      return isStatic && ((FieldInsnNode) insn).owner.equals(owner) ? NONE : THROWS;
    } else if (insn instanceof LdcInsnNode) {
      Object constant = ((LdcInsnNode) insn).cst;
      return constant instanceof Number || constant instanceof String ? NONE : THROWS;
    }
    boolean access =
        (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
            || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
    boolean divides =
        opcode == Opcodes.IDIV
            || opcode == Opcodes.LDIV
            || opcode == Opcodes.IREM
            || opcode == Opcodes.LREM;
    boolean onObject =
        (opcode >= Opcodes.NEW && opcode <= Opcodes.INSTANCEOF) || opcode == Opcodes.MULTIANEWARRAY;
    return access || divides || onObject ? THROWS : NONE;
  }

  private static boolean alwaysEnds(MethodInsnNode call) {
    return QUICK_CLASSES.contains(call.owner)
        || (call.owner.endsWith("/misc/Unsafe")
            && (call.name.startsWith("get") || call.name.startsWith("put")));
  }
}
