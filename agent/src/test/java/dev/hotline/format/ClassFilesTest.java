package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ClassFilesTest {
  private static final String ODD = "größe\0→\uD83D\uDE00";

  @Test
  void namesBeyondAsciiAndAnSmapBeyond64KilobytesComeWhole() {
    ClassBytes file = new ClassBytes("Odd", oddClass());

    assertThat(ClassFiles.describe(file, "odd.jar"))
        .usingRecursiveComparison()
        .isEqualTo(
            new ClassInfo("Odd", ODD, ODD.repeat(10_000), "odd.jar", file.hash(), Set.of(ODD)));
  }

  @Test
  void fileThatIsCutShortIsDescribedByItsNameAndHash() {
    byte[] whole = oddClass();
    for (int length = 0; length < 400; length++) {
      ClassBytes cut = new ClassBytes("Odd", Arrays.copyOf(whole, length));

      assertThat(ClassFiles.describe(cut, ""))
          .usingRecursiveComparison()
          .isEqualTo(new ClassInfo("Odd", "", "", "", cut.hash(), Set.of()));
    }
  }

  private static byte[] oddClass() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, 0, "Odd", null, "java/lang/Object", null);
    type.visitSource(ODD, ODD.repeat(10_000));
    type.visitMethod(Opcodes.ACC_NATIVE, ODD, "()V", null, null);
    type.visitMethod(Opcodes.ACC_ABSTRACT, "plain", "()V", null, null);
    return type.toByteArray();
  }
}
