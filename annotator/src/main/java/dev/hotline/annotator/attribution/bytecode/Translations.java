package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the JIT can make of a bytecode, given what became of the calls in its compilation. */
public final class Translations {
  private static final Pattern BOXING = Pattern.compile("\\(.\\)Ljava/lang/(?!String)\\w+;");
  private static final Set<Op> AROUND_CALLS =
      EnumSet.of(Op.CALL, Op.LOAD, Op.COMPARE, Op.BRANCH, Op.JUMP, Op.COPY, Op.CONSTANT, Op.OTHER);

  private Translations() {}

  static Fit fit(Bytecode bytecode, Operation instruction) {
    Operation own = bytecode.operation();
    if (own.op() == Op.EXPANSION && instruction.op() == Op.STORE && storesReference(bytecode)) {
      return Fit.SAME;
    }
    return cannotMake(bytecode, instruction.op())
        ? Fit.NONE
        : own.fit(instruction, bytecode.hasConstantOperand());
  }

  /** The limits of the bytecodes that may otherwise be made into anything. */
  private static boolean cannotMake(Bytecode bytecode, Op made) {
    Op op = bytecode.op();
    if (op != Op.CALL && op != Op.EXPANSION) {
      return false;
    }
    if (made == Op.CALL && !bytecode.isCalled() && isInlinedLate(bytecode)) {
      return true;
    }
    // The code that the JVM makes for a lambda or for reflection only passes values on.
    if ((bytecode.isCalled() && bytecode.callees().isEmpty())
        || bytecode.scope().isGenerated()
        || isDynamic(bytecode)) {
      return !AROUND_CALLS.contains(made);
    }
    return (made == Op.DIVIDE || made == Op.SQUARE_ROOT)
        && (op == Op.EXPANSION || bytecode.isSeenInto());
  }

  private static boolean storesReference(Bytecode expansion) {
    return expansion.insn().orElseThrow().getOpcode() < Opcodes.NEW;
  }

  /** Whether it boxes a primitive, or is a dynamic call. C2 may inline these and leave no code. */
  public static boolean isInlinedLate(Bytecode bytecode) {
    return bytecode.insn().orElse(null) instanceof MethodInsnNode call
        ? call.name.equals("valueOf") && BOXING.matcher(call.desc).matches()
        : isDynamic(bytecode);
  }

  private static boolean isDynamic(Bytecode bytecode) {
    return bytecode.insn().orElse(null) instanceof InvokeDynamicInsnNode;
  }
}
