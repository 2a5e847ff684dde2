package dev.hotline.annotator.profile;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads a class file's line tables, with the bytecode indexes that ASM's visitors do not give. */
final class LineTables extends ClassReader {
  private final Map<Label, Integer> offsets = new HashMap<>();
  private final Map<Method, LineTable> tables = new HashMap<>();
  private final BitSet instructions = new BitSet();
  private int length;

  private LineTables(byte[] bytes) {
    super(bytes);
  }

  /** A table for each method, or none if the file does not parse. */
  static Map<Method, LineTable> of(ClassBytes file) {
    try {
      return new LineTables(file.bytes()).read(file.name());
    } catch (RuntimeException e) {
      return Map.of(); // ASM has no one exception for a class file that it cannot read.
    }
  }

  private Map<Method, LineTable> read(String className) {
    accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new Table(new Method(className, name, descriptor), access);
          }
        },
        SKIP_FRAMES);
    return tables;
  }

  @Override
  protected void readBytecodeInstructionOffset(int offset) {
    instructions.set(offset);
  }

  @Override
  protected Label readLabel(int offset, Label[] labels) {
    Label label = super.readLabel(offset, labels);
    offsets.put(label, offset);
    length = labels.length - 1;
    return label;
  }

  private final class Table extends MethodVisitor {
    private final Method method;
    private final boolean synthetic;
    private final List<LineTable.Entry> entries = new ArrayList<>();
    private final List<LineTable.Variable> variables = new ArrayList<>();

    Table(Method method, int access) {
      super(Opcodes.ASM9);
      this.method = method;
      this.synthetic = (access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE)) != 0;
    }

    @Override
    public void visitLineNumber(int line, Label start) {
      entries.add(new LineTable.Entry(offsetOf(start), line));
    }

    @Override
    public void visitLocalVariable(
        String name, String type, @Nullable String signature, Label from, Label to, int slot) {
      variables.add(new LineTable.Variable(name, offsetOf(from), offsetOf(to)));
    }

    private int offsetOf(Label label) {
      return offsets.getOrDefault(label, 0);
    }

    @Override
    public void visitEnd() {
      BitSet starts = (BitSet) instructions.clone();
      int known = entries.isEmpty() ? 0 : length;
      tables.put(method, new LineTable(entries, variables, starts, known, synthetic));
      instructions.clear();
      offsets.clear();
    }
  }
}
