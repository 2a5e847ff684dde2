package dev.hotline.annotator.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.Method;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiddenNamesTest {
  @ParameterizedTest
  @CsvSource({
    "a.B$$Lambda$14.1234567, a.B$$Lambda",
    "a.B$$Lambda$14+0x0000000800c01234.99, a.B$$Lambda",
    "a.B$$Lambda.0x000000008c045678, a.B$$Lambda",
    "java.lang.invoke.LambdaForm$MH+0x000000008c046400, java.lang.invoke.LambdaForm$MH",
    "a.v2.B$1, a.v2.B$1"
  })
  void aHiddenClassHasOneNameWhoeverReportsIt(String reported, String stable) {
    assertThat(new HiddenNames().of(new Method(reported, "run", "()V")).className())
        .isEqualTo(stable);
  }
}
