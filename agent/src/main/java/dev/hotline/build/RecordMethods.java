package dev.hotline.build;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes out a record's {@code equals} and {@code hashCode}. The JVM would build each from method
 * handles, which are slow to make, and slow to call from C1's code.
 */
final class RecordMethods {
  private static final Map<String, Class<?>> BOXES =
      Map.of(
          "Z", Boolean.class,
          "B", Byte.class,
          "C", Character.class,
          "S", Short.class,
          "I", Integer.class,
          "J", Long.class,
          "F", Float.class,
          "D", Double.class);
  private static final int FIRST_FIELD = 2;

  private final Type self;
  private final List<Handle> fields = new ArrayList<>();
  private final GeneratorAdapter code;

  private RecordMethods(InvokeDynamicInsnNode site, MethodNode method) {
    this.self = (Type) site.bsmArgs[0];
    for (int i = FIRST_FIELD; i < site.bsmArgs.length; i++) {
      fields.add((Handle) site.bsmArgs[i]);
    }
    method.instructions.clear();
    method.localVariables = null;
    this.code = new GeneratorAdapter(method, method.access, method.name, method.desc);
  }

  static byte[] desugar(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode insn : method.instructions.toArray()) {
        if (isGenerated(insn, "hashCode")) {
          new RecordMethods((InvokeDynamicInsnNode) insn, method).writeHashCode();
        } else if (isGenerated(insn, "equals")) {
          new RecordMethods((InvokeDynamicInsnNode) insn, method).writeEquals();
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static boolean isGenerated(AbstractInsnNode insn, String name) {
    return insn instanceof InvokeDynamicInsnNode
        && ((InvokeDynamicInsnNode) insn).bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
        && ((InvokeDynamicInsnNode) insn).name.equals(name);
  }

  /** By the JVM's own formula, so that a hash map has the same order as in the tests. */
  private void writeHashCode() {
    code.push(0);
    for (Handle field : fields) {
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      load(field);
      call("hashCode", Type.INT_TYPE, field, 1);
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  private void writeEquals() {
    Label differs = code.newLabel();
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (Handle field : fields) {
      code.loadThis();
      load(field);
      code.loadArg(0);
      code.checkCast(self);
      load(field);
      if (BOXES.containsKey(field.getDesc())) {
        call("compare", Type.INT_TYPE, field, 2);
        code.ifZCmp(GeneratorAdapter.NE, differs);
      } else {
        call("equals", Type.BOOLEAN_TYPE, field, 2);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
      }
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    code.visitFrame(Opcodes.F_NEW, 0, null, 0, null);
    code.push(false);
    code.returnValue();
  }

  private void load(Handle field) {
    code.getField(self, field.getName(), Type.getType(field.getDesc()));
  }

  /**
   * Calls a static method of the field's box, or of {@link Objects}, on some values of its type.
   */
  private void call(String name, Type result, Handle field, int values) {
    Class<?> box = BOXES.get(field.getDesc());
    Type[] parameters = new Type[values];
    Arrays.fill(
        parameters, box == null ? Type.getType(Object.class) : Type.getType(field.getDesc()));
    code.invokeStatic(
        Type.getType(box == null ? Objects.class : box), new Method(name, result, parameters));
  }
}
