package dev.hotline.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetNamesTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme.Shop, Shop, true",
    "lib/shop.jar, shop, true",
    "C:\\lib\\shop.jar, shop, true",
    "dir/Shop.java, Shop.java, true",
    "com.acme.ShopAdmin, Shop, false",
    "com.acme.Workshop, shop, false"
  })
  void aWholeNameIsToldFromAPart(String main, String name, boolean whole) {
    assertThat(TargetJvms.isCalled(main, name)).isEqualTo(whole);
  }
}
