package dev.hotline.agent.hot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ClassSummaryTest {
  @ParameterizedTest
  @ValueSource(strings = {"straight", "counted", "nested", "overArray", "forEach"})
  void aCallWithABoundIsShort(String method) throws IOException {
    assertThat(summary().mayLoop(method)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "endless",
        "toArgument",
        "toMaximum",
        "pastMaximum",
        "nestedDeep",
        "overSquare",
        "reset",
        "skipping",
        "skippingInASwitch"
      })
  void anyOtherLoopMayBeLong(String method) throws IOException {
    assertThat(summary().mayLoop(method)).isTrue();
  }

  @Test
  void aClassWithoutAFileMayLoopAnywhere() {
    assertThat(ClassSummary.of("Generated", new byte[0]).mayLoop("any")).isTrue();
  }

  @Test
  void namedParametersAreFragileUntilJdk19() throws IOException {
    ClassWriter file = new ClassWriter(0);
    file.visit(Opcodes.V11, Opcodes.ACC_ABSTRACT, "Named", null, "java/lang/Object", null);
    file.visitMethod(Opcodes.ACC_ABSTRACT, "get", "(I)V", null, null).visitParameter("id", 0);
    ClassSummary named = ClassSummary.of("Named", file.toByteArray());

    assertThat(named.isFragileOn(17)).isTrue();
    assertThat(named.isFragileOn(21)).isFalse();
  }

  private static ClassSummary summary() throws IOException {
    try (InputStream in = Shapes.class.getResourceAsStream("ClassSummaryTest$Shapes.class")) {
      return ClassSummary.of(Shapes.class.getName(), in.readAllBytes());
    }
  }

  static final class Shapes {
    long sum;

    void straight(int n) {
      sum += n > 0 ? 1 : 2;
    }

    void counted() {
      for (int i = 0; i < 5000; i++) {
        if (i % 3 != 0) {
          sum += i;
        }
      }
    }

    void nested() {
      for (int i = 0; i < 1000; i++) {
        for (int j = 1; j <= 1000; j++) {
          sum += j;
        }
      }
    }

    void overArray(int[] values) {
      for (int i = 0; i < values.length; i++) {
        sum += values[i] ^ i;
      }
    }

    void forEach(int[] values) {
      for (int value : values) {
        sum += value;
      }
    }

    void endless() {
      while (sum != 0) {
        sum++;
      }
    }

    void toArgument(int n) {
      for (int i = 0; i < n; i++) {
        sum += i;
      }
    }

    void toMaximum() {
      for (int i = 0; i < Integer.MAX_VALUE; i++) {
        sum += i;
      }
    }

    void pastMaximum() {
      for (int i = Integer.MAX_VALUE - 10; i < Integer.MAX_VALUE; i += 4) {
        sum += i;
      }
    }

    void skippingInASwitch() {
      int i = 0;
      while (i < 10) {
        switch ((int) sum) {
          case 0 -> i++;
        }
      }
    }

    void nestedDeep() {
      for (int i = 0; i < 100_000; i++) {
        for (int j = 0; j < 100_000; j++) {
          sum += j;
        }
      }
    }

    void overSquare(int[] values) {
      for (int one : values) {
        for (int other : values) {
          sum += one ^ other;
        }
      }
    }

    void reset() {
      for (int i = 0; i < 10; i++) {
        i = (int) sum;
      }
    }

    void skipping() {
      int i = 0;
      while (i < 10) {
        if (sum == 0) {
          i++;
        }
      }
    }
  }
}
