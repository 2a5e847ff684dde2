package dev.hotline.bench.libraries;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V11;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Rewrites classes so that some machine instructions have a known line.
 *
 * <p>At one in six places that store or return an int, {@code v} becomes {@code ((v * c) ^ zero) *
 * d}, where {@code c * d} is 1, so results stay the same. Each place has its own {@code c} and
 * {@code d}, which the JIT folds into two {@code imul} instructions. They are computed at class
 * initialization, so no class file gives them away.
 */
final class MarkPlanter {
  private static final int ONE_IN = 6;

  // A holder's initializer has to stay within the 64 KB of a method.
  private static final int PER_HOLDER = 2000;

  private final Random random = new Random(1);
  private final Map<String, byte[]> marked = new LinkedHashMap<>();
  private final Map<Integer, String> lines = new HashMap<>();
  private int marks;

  /** Marks class files, given by internal name. The same order gives the same marks. */
  MarkPlanter(Map<String, byte[]> classes) {
    classes.forEach(
        (name, bytes) -> {
          ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
          new ClassReader(bytes).accept(new ClassMarker(writer), 0);
          marked.put(name, writer.toByteArray());
        });
    for (int first = 0; first < marks; first += PER_HOLDER) {
      marked.put(holder(first), holderClass(first));
    }
  }

  /** The place of each planted constant, as {@code File.java:line}. */
  Map<Integer, String> lines() {
    return Map.copyOf(lines);
  }

  /** Writes the marked classes, and those that hold their constants, as a class path entry. */
  void write(Path directory) throws IOException {
    for (Map.Entry<String, byte[]> each : marked.entrySet()) {
      Path file = directory.resolve(each.getKey() + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, each.getValue());
    }
  }

  /** Odd, so that it has an inverse, and too irregular for the JIT to make shifts of it. */
  private static int factor(int mark) {
    return (0x40000000 + mark * 0x1234) | 1;
  }

  /** By Newton's method, in which each step doubles the bits that are right. */
  private static int inverse(int odd) {
    int inverse = odd;
    for (int step = 0; step < 5; step++) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }

  private static String holder(int mark) {
    return "marks/Marks" + mark / PER_HOLDER;
  }

  private static byte[] holderClass(int first) {
    String name = holder(first);
    ClassWriter holder = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    holder.visit(V11, ACC_PUBLIC, name, null, "java/lang/Object", null);
    // It is not final, or the JIT would cancel the two multiplications.
    holder.visitField(ACC_PUBLIC | ACC_STATIC, "zero", "I", null, null);
    MethodVisitor init = holder.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    for (int mark = first; mark < first + PER_HOLDER; mark++) {
      define(holder, init, name, "c" + mark, factor(mark));
      define(holder, init, name, "d" + mark, inverse(factor(mark)));
    }
    init.visitInsn(RETURN);
    init.visitMaxs(0, 0);
    return holder.toByteArray();
  }

  private static void define(
      ClassWriter holder, MethodVisitor init, String owner, String field, int value) {
    holder.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, field, "I", null, null);
    init.visitLdcInsn(Integer.reverse(value));
    init.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "reverse", "(I)I", false);
    init.visitFieldInsn(PUTSTATIC, owner, field, "I");
  }

  private final class ClassMarker extends ClassVisitor {
    private @Nullable String file;

    ClassMarker(ClassVisitor next) {
      super(ASM9, next);
    }

    @Override
    public void visitSource(@Nullable String source, @Nullable String debug) {
      file = source;
      super.visitSource(source, debug);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
      return file == null || name.equals("<clinit>")
          ? next
          : new MethodMarker(next, file, descriptor.endsWith(")I"));
    }
  }

  private final class MethodMarker extends MethodVisitor {
    private final String file;
    private final boolean returnsInt;
    private int line;

    MethodMarker(MethodVisitor next, String file, boolean returnsInt) {
      super(ASM9, next);
      this.file = file;
      this.returnsInt = returnsInt;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
      super.visitLineNumber(number, start);
    }

    @Override
    public void visitVarInsn(int opcode, int local) {
      if (opcode == ISTORE) {
        perhapsMark();
      }
      super.visitVarInsn(opcode, local);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == IRETURN && returnsInt) {
        perhapsMark();
      }
      super.visitInsn(opcode);
    }

    private void perhapsMark() {
      if (line > 0 && random.nextInt(ONE_IN) == 0) {
        int mark = marks++;
        apply(IMUL, mark, "c" + mark);
        apply(IXOR, mark, "zero");
        apply(IMUL, mark, "d" + mark);
        lines.put(factor(mark), file + ":" + line);
        lines.put(inverse(factor(mark)), file + ":" + line);
      }
    }

    private void apply(int opcode, int mark, String operand) {
      super.visitFieldInsn(GETSTATIC, holder(mark), operand, "I");
      super.visitInsn(opcode);
    }
  }
}
