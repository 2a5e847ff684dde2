package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a leak, 20 25 18 22, false, GROWING",
    "a leak that began late, 0 0 10 30, false, GROWING",
    "a slow leak beside a large start, 500 4 6 5, false, GROWING",
    "a leak whose line makes garbage too, 20 25 18 22, true, GROWING",
    "a cache that filled at once, 80 0 0 0, false, STEADY",
    "a cache that filled late, 30 30 20 0, false, STEADY",
    "a cache that is levelling off, 400 120 30 6, false, STEADY",
    "a cache that evicts the oldest, 0 0 30 50, true, STEADY",
    "a cache that evicts by lot, 2 8 24 66, true, STEADY",
    "a cache of which half stays, 50 0 0 50, true, UNKNOWN",
    "one large array or a slow leak, 1 1 0 0, false, UNKNOWN",
    "an array that has just doubled, 0 0 1 0, true, UNKNOWN",
    "a request in flight, 0 0 0 2, false, UNKNOWN"
  })
  void theAgesOfWhatIsKeptTellALeakFromACache(
      String what, String quarters, boolean replacing, Growth expected) {
    double[] kept = Stream.of(quarters.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();

    assertThat(Growth.of(kept, replacing)).isEqualTo(expected);
  }
}
