package dev.hotline.stack;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocatedTest {
  @ParameterizedTest
  @CsvSource({
    "[B, byte[]",
    "[[J, long[][]",
    "Ljava/util/HashMap$Node;, java.util.HashMap$Node",
    "[Ljava.lang.Object;, java.lang.Object[]",
    "[LI;, I[]",
    "B, B",
    "Leaky, Leaky",
    "La/B$$Lambda$14.0x0000000800c01200;, a.B$$Lambda"
  })
  void aClassIsNamedAsInJava(String jvmName, String name) {
    assertThat(Allocated.classOf(Allocated.markOf(jvmName))).hasValue(name);
  }
}
