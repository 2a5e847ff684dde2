package dev.hotline.annotator.jit;

import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The calls and basic blocks of one method. Versions of it that agree in these count as one.
 *
 * @param length of its bytecode, or 0 if it has none
 * @param invokes by bytecode index
 * @param blocks the indexes at which a basic block begins
 * @param intrinsic whether the JDK marks it as a method that the JIT may know
 */
record MethodCalls(
    int length, Map<Integer, Invoke> invokes, NavigableSet<Integer> blocks, boolean intrinsic) {
  record Invoke(int opcode, Method named, int line) {
    boolean isVirtual() {
      return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE;
    }

    boolean isBound() {
      return !isVirtual() && !isDynamic();
    }

    /** Whether the JVM links it to glue of its own, whatever it names. */
    boolean isDynamic() {
      return opcode == Opcodes.INVOKEDYNAMIC || named.className().startsWith("java.lang.invoke.");
    }
  }

  static MethodCalls of(MethodCode code) {
    Map<Integer, Invoke> invokes = new HashMap<>();
    NavigableSet<Integer> blocks = new TreeSet<>(code.targets());
    for (int position = 0; position < code.size(); position++) {
      AbstractInsnNode insn = code.insn(position);
      if (insn instanceof JumpInsnNode) {
        blocks.add(code.bci(position) + 1);
      } else if (insn instanceof MethodInsnNode call) {
        String owner =
            call.owner.startsWith("[") ? "java.lang.Object" : call.owner.replace('/', '.');
        Method named = new Method(owner, call.name, call.desc);
        invokes.put(code.bci(position), new Invoke(call.getOpcode(), named, code.line(position)));
      } else if (insn instanceof InvokeDynamicInsnNode call) {
        Method named = new Method(call.bsm.getOwner().replace('/', '.'), call.bsm.getName(), "");
        invokes.put(code.bci(position), new Invoke(call.getOpcode(), named, code.line(position)));
      }
    }
    return new MethodCalls(code.length(), invokes, blocks, code.mayBeIntrinsic());
  }

  int startOfBlock(int bci) {
    return Objects.requireNonNullElse(blocks.floor(bci), 0);
  }

  int endOfBlock(int bci) {
    return Objects.requireNonNullElse(blocks.higher(bci), Integer.MAX_VALUE);
  }
}
