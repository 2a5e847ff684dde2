package dev.hotline.annotator.bytecode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassFileTest {
  /** For each method, where its instructions start and where the last one ends. */
  private static Map<String, String> indexesOf(byte[] file) {
    Map<String, String> texts = new TreeMap<>();
    ClassFile.eachMethod(
            new ClassBytes("A", file),
            code -> code.lineTable().instructions() + " " + code.length())
        .forEach((method, text) -> texts.put(method.name(), text));
    return texts;
  }

  private static byte[] classFile() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, Opcodes.ACC_FINAL, "A", null, "java/lang/Object", null);
    type.visitField(Opcodes.ACC_VOLATILE, "z", "J", null, null);
    type.visitField(0, "a", "I", null, null);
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
  void aClassGivesItsFieldsInTheirOrderAndItsSuperclass() {
    ClassFile file = ClassFile.parse(new ClassBytes("A", classFile())).orElseThrow();

    assertThat(file.fields())
        .containsExactly(
            new ClassFile.Field("z", "J", Opcodes.ACC_VOLATILE), new ClassFile.Field("a", "I", 0));
    assertThat(file.superName()).contains("java.lang.Object");
  }

  @Test
  void aJumpIntoAnInstructionCostsOnlyTheFlowOfItsMethod() {
    assertHasNoFlow("\247\0\1\254"); // goto +1
  }

  @Test
  void anOpcodeThatAsmKeepsForItselfCostsOnlyTheFlowOfItsMethod() {
    assertHasNoFlow("\312\0\3\254");
  }

  private static void assertHasNoFlow(String code) {
    byte[] damaged =
        new String(classFile(), ISO_8859_1).replace("\21\3\350\254", code).getBytes(ISO_8859_1);
    ClassFile file = ClassFile.parse(new ClassBytes("A", damaged)).orElseThrow();

    assertThat(file.code(new Method("A", "hasNoLabel", "()I"))).isEmpty();
    assertThat(file.code(new Method("A", "endsInASwitch", "()V"))).isPresent();
    assertThat(indexesOf(damaged)).isEqualTo(indexesOf(classFile()));
  }

  @Test
  void aFileThatDoesNotParseHasNoMethods() {
    assertThat(indexesOf(Arrays.copyOf(classFile(), classFile().length - 9))).isEmpty();
  }
}
