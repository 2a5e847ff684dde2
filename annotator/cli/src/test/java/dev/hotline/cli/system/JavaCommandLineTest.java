package dev.hotline.cli.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandLineTest {
  @ParameterizedTest
  @CsvSource({
    "java -Xmx1g -cp lib com.acme.Shop --password x, com.acme.Shop",
    "/opt/jdk/bin/java @flags -jar shop.jar x, shop.jar",
    "java -p mods -m shop/com.acme.Shop, shop/com.acme.Shop",
    "java --module=shop, shop",
    "/opt/shop/bin/shop --password x, /opt/shop/bin/shop"
  })
  void theNameLeavesOutTheProgramsArguments(String command, String main) {
    assertThat(JavaCommandLine.parse(List.of(command.split(" "))).main()).isEqualTo(main);
  }
}
