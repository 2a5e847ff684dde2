package dev.hotline.annotator.jit;

import dev.hotline.annotator.bytecode.BytecodeIndexes;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads the calls and the basic blocks of a method. */
final class BytecodeReader extends MethodVisitor {
  private final BytecodeIndexes indexes;
  private final Map<Integer, Bytecode.Invoke> invokes = new HashMap<>();
  private final NavigableSet<Integer> blocks = new TreeSet<>();
  private int line = Frame.NO_LINE;
  private boolean intrinsic;

  private BytecodeReader(BytecodeIndexes indexes) {
    super(Opcodes.ASM9);
    this.indexes = indexes;
  }

  /** Each method of a class, or none if the file does not parse. */
  static Map<Method, Bytecode> of(ClassBytes file) {
    return BytecodeIndexes.read(
        file,
        (method, access, indexes) -> new BytecodeReader(indexes),
        it -> new Bytecode(it.indexes.length(), it.invokes, it.blocks, it.intrinsic));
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
    invokes.put(
        indexes.current(), new Bytecode.Invoke(opcode, new Method(className, name, type), line));
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String type, Handle bootstrap, Object... arguments) {
    Method named = new Method(bootstrap.getOwner().replace('/', '.'), bootstrap.getName(), "");
    invokes.put(indexes.current(), new Bytecode.Invoke(Opcodes.INVOKEDYNAMIC, named, line));
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    beginBlock(target);
    blocks.add(indexes.current() + 1);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
    visitLookupSwitchInsn(otherwise, new int[0], cases);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
    beginBlock(otherwise);
    List.of(cases).forEach(this::beginBlock);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
    beginBlock(handler);
  }

  private void beginBlock(Label label) {
    blocks.add(indexes.of(label));
  }
}
