package dev.hotline.agent.counters;

import java.util.function.IntConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/** Makes and loads classes, so that tests run the bytecode that the counters emit. */
final class Bytecodes {
  private Bytecodes() {}

  /** In a loader of its own, which verifies it. */
  static Class<?> define(String name, byte[] classFile) {
    return new ClassLoader(Bytecodes.class.getClassLoader()) {
      Class<?> define() {
        return defineClass(name, classFile, 0, classFile.length);
      }
    }.define();
  }

  /** A class {@code Made} whose {@code accept} has this code, and may use local 2. */
  static byte[] classWith(InsnList... code) {
    MethodNode accept = newAccept();
    for (InsnList part : code) {
      accept.instructions.add(part);
    }
    accept.visitInsn(Opcodes.RETURN);
    return classWith(accept);
  }

  static MethodNode newAccept() {
    return new MethodNode(Opcodes.ACC_PUBLIC, "accept", "(I)V", null, null);
  }

  static byte[] classWith(MethodNode accept) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(
        Opcodes.V11,
        Opcodes.ACC_PUBLIC,
        "Made",
        null,
        "java/lang/Object",
        new String[] {"java/util/function/IntConsumer"});
    MethodNode constructor = new MethodNode(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.accept(writer);
    accept.accept(writer);
    return writer.toByteArray();
  }

  static IntConsumer instanceOf(byte[] classFile) throws ReflectiveOperationException {
    return (IntConsumer) define("Made", classFile).getConstructor().newInstance();
  }
}
