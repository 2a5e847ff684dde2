package dev.hotline.annotator.attribution;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Where a class's {@code monitorenter} instructions are, and on which lines. */
final class MonitorEntries {
  private final Map<At, Integer> lines = new HashMap<>();
  private int bci;

  private record At(Method method, int bci) {}

  MonitorEntries(ClassBytes file) {
    try {
      read(file);
    } catch (RuntimeException e) {
      lines.clear(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  /** The frame at the {@code monitorenter} just before this one's instruction, if there is one. */
  Optional<Frame> before(Frame frame) {
    return Optional.ofNullable(lines.get(new At(frame.method(), frame.bci() - 1)))
        .map(line -> new Frame(frame.method(), frame.bci() - 1, line, frame.kind()));
  }

  private void read(ClassBytes file) {
    ClassReader reader =
        new ClassReader(file.bytes()) {
          @Override
          protected void readBytecodeInstructionOffset(int offset) {
            bci = offset;
          }
        };
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new Finder(new Method(file.name(), name, descriptor));
          }
        },
        ClassReader.SKIP_FRAMES);
  }

  private final class Finder extends MethodVisitor {
    private final Method method;
    private int line = Frame.NO_LINE;

    Finder(Method method) {
      super(Opcodes.ASM9);
      this.method = method;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.MONITORENTER) {
        lines.put(new At(method, bci), line);
      }
    }
  }
}
