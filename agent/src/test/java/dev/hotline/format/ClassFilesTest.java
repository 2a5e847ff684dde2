package dev.hotline.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassFilesTest {
  private static final String ODD = "größe\0→\uD83D\uDE00";

  @Test
  void namesBeyondAsciiAndAnSmapBeyond64KilobytesComeWhole() {
    ClassFiles.Kept kept = ClassFiles.keep("Odd", oddClass(), "odd.jar");

    long hash = kept.file().orElseThrow().hash();
    assertThat(kept.info())
        .usingRecursiveComparison()
        .isEqualTo(new ClassInfo("Odd", ODD, ODD.repeat(10_000), "odd.jar", hash, Set.of(ODD)));
  }

  @Test
  void fileThatIsCutShortIsDescribedByItsNameAlone() {
    byte[] whole = oddClass();
    for (int length = 0; length < 400; length++) {
      ClassFiles.Kept kept = ClassFiles.keep("Odd", Arrays.copyOf(whole, length), "");

      assertThat(kept.file()).isEmpty();
      assertThat(kept.info())
          .usingRecursiveComparison()
          .isEqualTo(new ClassInfo("Odd", "", "", "", 0, Set.of()));
    }
  }

  @Test
  void keepsTheTextOfNoStringConstant() throws IOException {
    byte[] whole = fileOf(Secretive.class);
    assertThat(new String(whole, ISO_8859_1))
        .contains("secret-field", "secret-literal", "secret-joined", "secret-annotated");

    assertThat(new String(kept(whole), ISO_8859_1)).doesNotContain("secret-").contains("greet");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {Secretive.class, Pattern.class, ConcurrentHashMap.class, ClassReader.class})
  void keepsEachCallAndLineInItsPlace(Class<?> type) throws IOException {
    assertThat(callsAndLines(kept(fileOf(type))))
        .isNotEmpty()
        .isEqualTo(callsAndLines(fileOf(type)));
  }

  private static byte[] kept(byte[] file) {
    return ClassFiles.keep("Any", file, "").file().orElseThrow().bytes();
  }

  private static byte[] fileOf(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }

  private static List<String> callsAndLines(byte[] file) {
    List<String> seen = new ArrayList<>();
    MethodVisitor body =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitLineNumber(int line, Label start) {
            seen.add("line " + line);
          }

          @Override
          public void visitMethodInsn(int code, String owner, String name, String type, boolean i) {
            seen.add(owner + name + type);
          }
        };
    new ClassReader(file) {
      @Override
      protected void readBytecodeInstructionOffset(int offset) {
        seen.add("at " + offset);
      }
    }.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int flags, String name, String type, String s, String[] e) {
            seen.add(name + type);
            return body;
          }
        },
        0);
    return seen;
  }

  private static byte[] oddClass() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, 0, "Odd", null, "java/lang/Object", null);
    type.visitSource(ODD, ODD.repeat(10_000));
    type.visitMethod(Opcodes.ACC_NATIVE, ODD, "()V", null, null);
    type.visitMethod(Opcodes.ACC_ABSTRACT, "plain", "()V", null, null);
    return type.toByteArray();
  }

  static final class Secretive {
    static final String KEY = "secret-field";

    @Deprecated(since = "secret-annotated")
    String greet(String name) {
      return name.equals("secret-literal") ? KEY : name + "secret-joined";
    }
  }
}
