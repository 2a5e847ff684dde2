package dev.hotline.annotator.profile;

import dev.hotline.annotator.bytecode.BytecodeIndexes;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads a class file's line tables. */
final class LineTables extends MethodVisitor {
  private final BytecodeIndexes indexes;
  private final boolean synthetic;
  private final List<LineTable.Entry> entries = new ArrayList<>();
  private final List<LineTable.Variable> variables = new ArrayList<>();

  private LineTables(int access, BytecodeIndexes indexes) {
    super(Opcodes.ASM9);
    this.indexes = indexes;
    this.synthetic = (access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE)) != 0;
  }

  /** A table for each method, or none if the file does not parse. */
  static Map<Method, LineTable> of(ClassBytes file) {
    return BytecodeIndexes.read(
        file, (method, access, indexes) -> new LineTables(access, indexes), LineTables::table);
  }

  @Override
  public void visitLineNumber(int line, Label start) {
    entries.add(new LineTable.Entry(indexes.of(start), line));
  }

  @Override
  public void visitLocalVariable(
      String name, String type, @Nullable String signature, Label from, Label to, int slot) {
    variables.add(new LineTable.Variable(name, indexes.of(from), indexes.of(to)));
  }

  private LineTable table() {
    int length = entries.isEmpty() ? 0 : indexes.length();
    return new LineTable(entries, variables, indexes.instructions(), length, synthetic);
  }
}
