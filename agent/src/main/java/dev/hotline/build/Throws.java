package dev.hotline.build;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Casts whatever is thrown to {@link Throwable}, so that the verifier need not load its class. The
 * first subclass of an exception discards the program's compiled code that catches that exception.
 */
final class Throws {
  private Throws() {}

  static byte[] widen(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor casting =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(
                api, super.visitMethod(access, name, type, signature, thrown)) {
              @Override
              public void visitInsn(int opcode) {
                if (opcode == Opcodes.ATHROW) {
                  visitTypeInsn(Opcodes.CHECKCAST, "java/lang/Throwable");
                }
                super.visitInsn(opcode);
              }
            };
          }
        };
    new ClassReader(classFile).accept(casting, 0);
    return writer.toByteArray();
  }
}
