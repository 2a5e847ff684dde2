package dev.hotline.annotator.attribution;

import dev.hotline.annotator.bytecode.BytecodeIndexes;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Where a class's {@code monitorenter} instructions are, and on which lines. */
final class MonitorEntries {
  private final Map<Method, Map<Integer, Integer>> lines;

  MonitorEntries(ClassBytes file) {
    this.lines =
        BytecodeIndexes.read(
            file, (method, access, indexes) -> new Finder(indexes), it -> it.found);
  }

  /** The frame at the {@code monitorenter} just before this one's instruction, if there is one. */
  Optional<Frame> before(Frame frame) {
    return Optional.ofNullable(lines.getOrDefault(frame.method(), Map.of()).get(frame.bci() - 1))
        .map(line -> new Frame(frame.method(), frame.bci() - 1, line, frame.kind()));
  }

  private static final class Finder extends MethodVisitor {
    private final BytecodeIndexes indexes;
    private final Map<Integer, Integer> found = new HashMap<>();
    private int line = Frame.NO_LINE;

    Finder(BytecodeIndexes indexes) {
      super(Opcodes.ASM9);
      this.indexes = indexes;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.MONITORENTER) {
        found.put(indexes.current(), line);
      }
    }
  }
}
