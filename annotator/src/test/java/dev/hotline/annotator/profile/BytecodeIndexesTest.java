package dev.hotline.annotator.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.bytecode.BytecodeIndexes;
import dev.hotline.format.ClassBytes;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class BytecodeIndexesTest {
  /** For each method, where its instructions start and where the last one ends. */
  private static Map<String, String> indexesOf(byte[] file) {
    Map<String, BytecodeIndexes> all = new TreeMap<>();
    Map<String, String> texts = new TreeMap<>();
    BytecodeIndexes.read(
            new ClassBytes("A", file),
            (method, access, indexes) -> {
              all.put(method.name(), indexes);
              return new MethodVisitor(Opcodes.ASM9) {};
            },
            visitor -> visitor)
        .keySet()
        .forEach(
            method -> {
              BytecodeIndexes indexes = all.get(method.name());
              texts.put(method.name(), indexes.instructions() + " " + indexes.length());
            });
    return texts;
  }

  private static byte[] classFile() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, 0, "A", null, "java/lang/Object", null);
    MethodVisitor loop = type.visitMethod(0, "endsInASwitch", "()V", null, null);
    Label top = new Label();
    loop.visitLabel(top);
    loop.visitInsn(Opcodes.ICONST_0);
    loop.visitTableSwitchInsn(0, 0, top, top);
    MethodVisitor plain = type.visitMethod(0, "hasNoLabel", "()I", null, null);
    plain.visitIntInsn(Opcodes.SIPUSH, 1000);
    plain.visitInsn(Opcodes.IRETURN);
    type.visitMethod(Opcodes.ACC_NATIVE, "hasNoCode", "()V", null, null);
    return type.toByteArray();
  }

  @Test
  void eachMethodHasItsOwnIndexesAndItsExactLength() {
    assertThat(indexesOf(classFile()))
        .isEqualTo(
            Map.of("endsInASwitch", "{0, 1} 20", "hasNoLabel", "{0, 3} 4", "hasNoCode", "{} 0"));
  }

  @Test
  void aFileThatDoesNotParseHasNoMethods() {
    assertThat(indexesOf(Arrays.copyOf(classFile(), classFile().length - 9))).isEmpty();
  }
}
