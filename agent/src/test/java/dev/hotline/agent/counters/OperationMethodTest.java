package dev.hotline.agent.counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperationMethodTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"Till.add", "Shop.Till::add", "Shop$Till#add", "com.acme.Shop.Till.add(I)V"})
  void eachSpellingNamesTheMethodAndNoProxyOrNamesake(String text) {
    OperationMethod method = new OperationMethod(text);

    assertThat(method.mayBeIn("com/acme/Shop$Till")).isTrue();
    assertThat(method.is("add", "(I)V")).isTrue();
    assertThat(method.is("addAll", "(I)V")).isFalse();
    assertThat(method.mayBeIn("com/acme/Shop$BigTill")).isFalse();
    assertThat(method.mayBeIn("com/acme/Shop$Till$$SpringCGLIB$$0")).isFalse();
  }

  @Test
  void aDescriptorPicksAnOverload() {
    assertThat(new OperationMethod("Till.add").is("add", "(J)V")).isTrue();
    assertThat(new OperationMethod("Till.add(I)V").is("add", "(J)V")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"add", "Till.", "*Till.add", "Till.<init>", "Till.add(int)", "a/Till.add"})
  void anythingElseIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new OperationMethod(text))
        .withMessageContaining("not one method");
  }
}
