package dev.hotline.annotator.jit;

import dev.hotline.format.Method;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import org.objectweb.asm.Opcodes;

/**
 * What a class file says about one method.
 *
 * @param length of its bytecode, or 0 if it has none
 * @param invokes by bytecode index
 * @param blocks the indexes at which a basic block begins
 * @param intrinsic whether the JDK marks it as a method that the JIT may know
 */
record Bytecode(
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

  int startOfBlock(int bci) {
    return Objects.requireNonNullElse(blocks.floor(bci), 0);
  }

  int endOfBlock(int bci) {
    return Objects.requireNonNullElse(blocks.higher(bci), Integer.MAX_VALUE);
  }
}
