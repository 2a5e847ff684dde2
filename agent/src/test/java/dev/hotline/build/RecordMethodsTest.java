package dev.hotline.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader;
import org.junit.jupiter.api.Test;

class RecordMethodsTest {
  private static final Object[] VALUES = {
    true, (byte) 1, 'c', (short) 2, 3, 4L << 40, Float.NaN, 0.0, "text"
  };
  private static final Object[] OTHERS = {
    false, (byte) -1, 'd', (short) -2, -3, 5L << 40, 1f, -0.0, null
  };

  public record Kinds(
      boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
    @Override
    public String toString() {
      return "kinds";
    }
  }

  @Test
  void everyKindOfFieldIsComparedAndHashedAsByTheJvm() throws Exception {
    byte[] file = RecordMethods.desugar(ClassFileLocator.ForClassLoader.read(Kinds.class));
    String name = Kinds.class.getName();
    List<Object> ours =
        variants(new ByteArrayClassLoader(null, Map.of(name, file)).loadClass(name));
    List<Object> jvms = variants(Kinds.class);

    assertThat(new String(file, ISO_8859_1)).doesNotContain("ObjectMethods");
    for (int i = 0; i < ours.size(); i++) {
      assertThat(ours.get(i)).hasSameHashCodeAs(jvms.get(i)).isNotEqualTo(jvms.get(i));
      for (int j = 0; j < ours.size(); j++) {
        assertThat(ours.get(i).equals(ours.get(j))).isEqualTo(jvms.get(i).equals(jvms.get(j)));
      }
    }
  }

  /** Two equal records, and one more for each field, which differs in that alone. */
  private static List<Object> variants(Class<?> type) throws ReflectiveOperationException {
    Constructor<?> constructor = type.getConstructors()[0];
    List<Object> variants = new ArrayList<>();
    variants.add(constructor.newInstance(VALUES));
    variants.add(constructor.newInstance(VALUES));
    for (int field = 0; field < VALUES.length; field++) {
      Object[] values = VALUES.clone();
      values[field] = OTHERS[field];
      variants.add(constructor.newInstance(values));
    }
    return variants;
  }
}
