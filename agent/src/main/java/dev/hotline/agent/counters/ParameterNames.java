package dev.hotline.agent.counters;

import dev.hotline.agent.code.ClassFileFinder;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ParameterNode;

/**
 * Before JDK 19 a transformer gets a loaded class without the names of its parameters
 * (JDK-8240908). Spring binds a request by those names, so they are put back from the class's file.
 */
final class ParameterNames {
  private ParameterNames() {}

  static byte[] restore(byte[] fromJvm, Class<?> type) {
    try (ClassFileFinder files = new ClassFileFinder()) {
      byte[] original = files.read(type);
      return original.length == 0 ? fromJvm : restore(fromJvm, original);
    }
  }

  static byte[] restore(byte[] fromJvm, byte[] original) {
    Map<String, List<ParameterNode>> names = namesIn(original);
    if (names.isEmpty()) {
      return fromJvm;
    }
    ClassReader reader = new ClassReader(fromJvm);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
            List<ParameterNode> parameters = names.get(name + descriptor);
            if (parameters == null) {
              return out;
            }
            parameters.forEach(parameter -> parameter.accept(out));
            return new MethodVisitor(Opcodes.ASM9, out) {
              @Override
              public void visitParameter(String parameter, int flags) {
                // An update of the JDK may have kept them after all.
              }
            };
          }
        },
        0);
    return writer.toByteArray();
  }

  private static Map<String, List<ParameterNode>> namesIn(byte[] classFile) {
    Map<String, List<ParameterNode>> names = new OwnMap<>();
    new ClassReader(classFile)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9) {
                  @Override
                  public void visitParameter(String parameter, int flags) {
                    names
                        .computeIfAbsent(name + descriptor, method -> new ArrayList<>())
                        .add(new ParameterNode(parameter, flags));
                  }
                };
              }
            },
            ClassReader.SKIP_CODE);
    return names;
  }
}
