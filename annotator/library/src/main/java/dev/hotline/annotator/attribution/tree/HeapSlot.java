package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.ClassRepository;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * The field or the element that a bytecode loads or stores.
 *
 * @param field the same for every use of one field, and empty for an element
 * @param offset of a field in its object, or a negative number
 * @param width in bytes
 * @param access a field's flags, or a negative number
 */
public record HeapSlot(String field, int offset, int width, boolean isReference, int access) {
  static final HeapSlot NONE =
      new HeapSlot("", ObjectLayout.UNKNOWN, 0, false, ObjectLayout.UNKNOWN);

  // In the order of the opcodes that load them, and of those that store them.
  private static final String ELEMENTS = "IJFDLBCS";

  static HeapSlot of(AbstractInsnNode insn, ClassRepository classes, ObjectLayout layout) {
    int opcode = insn.getOpcode();
    if (insn instanceof FieldInsnNode field) {
      Optional<ClassFile> owner = classes.declaring(field);
      boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
      return new HeapSlot(
          owner.map(ClassFile::name).orElse(field.owner) + '.' + field.name,
          owner
              .map(file -> layout.offsetOf(file, field.name, isStatic))
              .orElse(ObjectLayout.UNKNOWN),
          layout.widthOf(field.desc.charAt(0)),
          field.desc.length() > 1,
          owner.flatMap(file -> file.accessOf(field.name)).orElse(ObjectLayout.UNKNOWN));
    }
    int element = opcode - (opcode < Opcodes.IASTORE ? Opcodes.IALOAD : Opcodes.IASTORE);
    char type = ELEMENTS.charAt(element);
    return new HeapSlot("", ObjectLayout.UNKNOWN, layout.widthOf(type), type == 'L', 0);
  }

  public boolean mayBeVolatile() {
    return (access & Opcodes.ACC_VOLATILE) != 0;
  }

  boolean isConstant() {
    int both = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
    return access >= 0 && (access & both) == both;
  }
}
