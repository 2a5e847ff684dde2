package dev.hotline.netbeans.record;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ListedJvmTest {
  @Test
  void readsRowsOfAnyWidthNewestFirst() {
    String table =
        """
            PID  USER        JAVA        NAME
             71  ann         17.0.15     com.acme.Shop
        4194303  a very long user  25-internal-adhoc  /opt/my  shop/app.jar
            980  1000        ?          \s
        """;

    assertThat(ListedJvm.parse(table))
        .containsExactly(
            new ListedJvm(
                4194303, "a very long user", "25-internal-adhoc", "/opt/my  shop/app.jar"),
            new ListedJvm(980, "1000", "?", ""),
            new ListedJvm(71, "ann", "17.0.15", "com.acme.Shop"));
  }
}
