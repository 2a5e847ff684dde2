package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "7ns, 7",
    "500us, 500000",
    "20 ms, 20000000",
    "1.5s, 1500000000",
    "2m, 120000000000",
    "1h, 3600000000000"
  })
  void parses(String text, long nanos) {
    assertThat(Durations.parse(text)).hasValue(nanos);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "ms", "-1s", "1e3s", "1,5s", "1d", "999999999999h", "500/s"})
  void refuses(String text) {
    assertThat(Durations.parse(text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 0 ns", "999, 999 ns", "1000000, 1 ms", "1234567, 1.23 ms", "120000000000, 120 s"})
  void formats(long nanos, String text) {
    assertThat(Durations.format(nanos)).isEqualTo(text);
  }
}
