package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme.*, com.acme.a.B$C, true",
    "com.acme.*, comXacme.B, false",
    "acme, com.acme.B, false",
    "*ab, abab, true",
    "*a*b, abba, false",
    "a**a, a, false",
    "a?c, abc, true",
    "a?c, ac, false",
    "t-[0-3], t-2, true",
    "t-[!0-3], t-2, false",
    "t-[^0-3], t-7, true",
    "[a&&b], &, true",
    "f(int[]), f(int[]), true",
    "a[, a[, true",
    "a\\E$, a\\E$, true",
  })
  void matchesWholeNames(String glob, String name, boolean matches) {
    assertThat(new Glob(glob).matches(name)).isEqualTo(matches);
  }
}
