package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class ClassFileReaderTest {
  private static final String ODD = "größe\0→\uD83D\uDE00";

  @Test
  void agreesWithAsmOnTheJdksClasses() throws IOException {
    Path java = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java");
    try (Stream<Path> files = Files.walk(java)) {
      List<Path> classes = files.filter(file -> file.toString().endsWith(".class")).toList();

      assertThat(classes).hasSizeGreaterThan(1000);
      for (Path file : classes) {
        assertAgreesWithAsm(Files.readAllBytes(file));
      }
    }
  }

  @Test
  void agreesWithAsmOnWhatJavacSeldomWrites() {
    assertAgreesWithAsm(oddClass());
    assertThat(new ClassFileReader(oddClass()).sourceFile()).isEqualTo(ODD);
  }

  @Test
  void fileThatIsCutShortIsDescribedByItsNameAndHash() {
    byte[] whole = oddClass();
    for (int length = 0; length < 400; length++) {
      ClassBytes cut = new ClassBytes("Odd", Arrays.copyOf(whole, length));

      ClassInfo info = ClassFiles.describe(cut, "");

      assertThat(info.smap()).isEmpty();
      assertThat(info.hash()).isEqualTo(cut.hash());
    }
  }

  private static byte[] oddClass() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, 0, "Odd", null, "java/lang/Object", null);
    type.visitSource(ODD, ODD.repeat(10_000));
    type.visitMethod(Opcodes.ACC_NATIVE, ODD, "()V", null, null);
    MethodVisitor code = type.visitMethod(0, "é", "()V", null, null);
    code.visitIincInsn(300, Opcodes.GETSTATIC);
    code.visitVarInsn(Opcodes.ILOAD, 256 + Opcodes.GETSTATIC);
    code.visitVarInsn(Opcodes.RET, Opcodes.GETSTATIC);
    code.visitMultiANewArrayInsn("[[I", 2);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, "a/" + ODD, ODD, "()V", false);
    return type.toByteArray();
  }

  private static void assertAgreesWithAsm(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
    ClassFileReader in = new ClassFileReader(bytes);

    assertThat(in.sourceFile()).isEqualTo(type.sourceFile == null ? "" : type.sourceFile);
    assertThat(in.smap()).isEqualTo(type.sourceDebug == null ? "" : type.sourceDebug);
    assertThat(in.nativeMethods())
        .hasSameElementsAs(
            type.methods.stream()
                .filter(method -> (method.access & Opcodes.ACC_NATIVE) != 0)
                .map(method -> method.name)
                .toList());
    for (MethodNode method : type.methods) {
      Found found = new Found(new ArrayList<>());
      in.findUses(new Method(type.name, method.name, method.desc), found);
      assertThat(found).isEqualTo(usesOf(method));
    }
  }

  private static Found usesOf(MethodNode method) {
    Found found = new Found(new ArrayList<>());
    for (AbstractInsnNode next : method.instructions) {
      if (next instanceof MethodInsnNode call) {
        found.calls(new Method(call.owner.replace('/', '.'), call.name, call.desc));
      } else if (next instanceof FieldInsnNode field && next.getOpcode() == Opcodes.GETSTATIC) {
        found.readsStatic(field.owner.replace('/', '.'));
      }
    }
    return found;
  }

  private record Found(List<String> uses) implements ClassFileReader.Uses {
    @Override
    public void readsStatic(String className) {
      uses.add(className);
    }

    @Override
    public void calls(Method callee) {
      uses.add(callee.toString());
    }
  }
}
