package dev.hotline.annotator.attribution.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The expected offsets are those that {@code Unsafe} gave on each JVM. */
class ObjectLayoutTest {
  private final Map<String, List<ClassBytes>> files = new HashMap<>();
  private final ClassRepository classes = new ClassRepository(files);

  /** Takes a letter for each field's type. */
  private void define(String name, String parent, int access, String types) {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V11, 0, name, null, parent, null);
    for (int i = 0; i < types.length(); i++) {
      type.visitField(
          access, "f" + i, types.charAt(i) == 'L' ? "LA;" : "" + types.charAt(i), null, null);
    }
    files.put(name, List.of(new ClassBytes(name, type.toByteArray())));
  }

  private String offsets(ObjectLayout layout, String name, boolean isStatic) {
    ClassFile file = classes.find(name).orElseThrow();
    StringJoiner all = new StringJoiner(" ");
    file.fields().forEach(field -> all.add("" + layout.offsetOf(file, field.name(), isStatic)));
    return all.toString();
  }

  @ParameterizedTest
  @CsvSource({
    "17.0.15, '', '', 40 28 14 32 13 44, 52 56 48, 112 128 120 116 132",
    "25.0.3, '', '', 28 36 14 40 13 32, 52 56 48, 120 136 128 124 140",
    "25.0.3, -XX:+UseCompactObjectHeaders, '', 24 40 18 32 17 28, 48 52 44, -1 -1 -1 -1 -1",
    "25.0.3, '', yes, 32 56 14 48 13 40, 64 72 60, -1 -1 -1 -1 -1",
    "17.0.15, '', yes, 48 40 14 32 13 56, 64 72 44, -1 -1 -1 -1 -1",
    "11.0.2, '', '', -1 -1 -1 -1 -1 -1, -1 -1 -1, -1 -1 -1 -1 -1"
  })
  void fieldsLieWhereHotSpotPutsThem(
      String version,
      String flags,
      String wide,
      String ofChild,
      String ofGrandchild,
      String statics) {
    define("A", "java/lang/Object", 0, "JBL");
    define("B", "A", 0, "LISJZL");
    define("C", "B", 0, "BLI");
    define("S", "java/lang/Object", Opcodes.ACC_STATIC, "LIJLB");
    Run run = new Run().with(Fact.JAVA_VERSION, version).with(Fact.JVM_FLAGS, flags);
    ObjectLayout layout = new ObjectLayout(run.with(Fact.WIDE_REFERENCES, wide), classes);

    assertThat(offsets(layout, "B", false)).isEqualTo(ofChild);
    assertThat(offsets(layout, "C", false)).isEqualTo(ofGrandchild);
    assertThat(offsets(layout, "S", true)).isEqualTo(statics);
  }

  @ParameterizedTest
  @CsvSource({"Gone", "B"})
  void aClassWhoseAncestorsAreMissingOrItselfHasNoOffsets(String parent) {
    define("B", parent, 0, "I");

    assertThat(
            offsets(new ObjectLayout(new Run().with(Fact.JAVA_VERSION, "17"), classes), "B", false))
        .isEqualTo("-1");
  }
}
