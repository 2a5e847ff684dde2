package dev.hotline.annotator.jit;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads the calls of a class's methods, with their bytecode indexes. */
final class BytecodeReader extends ClassReader {
  private final Map<Method, Bytecode> methods = new HashMap<>();
  private final Map<Label, Integer> offsets = new HashMap<>();
  private int bci;

  private BytecodeReader(byte[] bytes) {
    super(bytes);
  }

  /** Each method, or none if the file does not parse. */
  static Map<Method, Bytecode> of(ClassBytes file) {
    try {
      BytecodeReader reader = new BytecodeReader(file.bytes());
      reader.accept(reader.new Members(file.name()), SKIP_FRAMES);
      return reader.methods;
    } catch (RuntimeException e) {
      return Map.of(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  @Override
  protected void readBytecodeInstructionOffset(int offset) {
    bci = offset;
  }

  @Override
  protected Label readLabel(int offset, Label[] labels) {
    Label label = super.readLabel(offset, labels);
    offsets.put(label, offset);
    return label;
  }

  private final class Members extends ClassVisitor {
    private final String className;

    Members(String className) {
      super(Opcodes.ASM9);
      this.className = className;
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      return new Calls(new Method(className, name, descriptor));
    }
  }

  private final class Calls extends MethodVisitor {
    private final Method method;
    private final Map<Integer, Bytecode.Invoke> invokes = new HashMap<>();
    private final List<Label> jumpedTo = new ArrayList<>();
    private final NavigableSet<Integer> blocks = new TreeSet<>();
    private int line = Frame.NO_LINE;
    private int length;
    private boolean intrinsic;

    Calls(Method method) {
      super(Opcodes.ASM9);
      this.method = method;
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
      intrinsic |= type.startsWith("Ljdk/internal/") && type.endsWith("IntrinsicCandidate;");
      return null;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean onInterface) {
      String className = owner.startsWith("[") ? "java.lang.Object" : owner.replace('/', '.');
      invokes.put(bci, new Bytecode.Invoke(opcode, new Method(className, name, type), line));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String type, Handle bootstrap, Object... arguments) {
      Method named = new Method(bootstrap.getOwner().replace('/', '.'), bootstrap.getName(), "");
      invokes.put(bci, new Bytecode.Invoke(Opcodes.INVOKEDYNAMIC, named, line));
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      jumpedTo.add(target);
      blocks.add(bci + 1);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
      visitLookupSwitchInsn(otherwise, new int[0], cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
      jumpedTo.add(otherwise);
      jumpedTo.addAll(List.of(cases));
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      jumpedTo.add(handler);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      // A method ends in a return or a throw, of one byte, or else in a jump of three.
      length = bci + (blocks.contains(bci + 1) ? 3 : 1);
    }

    @Override
    public void visitEnd() {
      jumpedTo.forEach(label -> blocks.add(offsets.getOrDefault(label, 0)));
      methods.put(method, new Bytecode(length, invokes, blocks, intrinsic));
      offsets.clear();
    }
  }
}
