package dev.hotline.annotator.attribution.blame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.x86.X86;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DivisionShadowsTest {
  private static final String AT_REMAINDER = "8b449310";
  private static final String ELSEWHERE = "8b448b10";
  private static final int DIVISION = 1;
  private static final int AFTER_LOAD = 3;

  /** The division's share of the load's samples. */
  private static double share(String load, long ofDivision, long ofLoad) {
    // cdq; idiv edi; LOAD; ret
    byte[] bytes = HexFormat.of().parseHex("99f7ff" + load + "c3");
    Steps steps = new Steps(new X86().decode(bytes, 0, Map.of(), false).orElseThrow(), 12);
    return new Blame(steps, new long[] {0, 0, ofDivision, ofLoad}, false)
        .culprits(AFTER_LOAD).stream()
            .filter(share -> share.index() == DIVISION)
            .mapToDouble(Share::likelihood)
            .sum();
  }

  @Test
  void aLookUpAtTheRemainderIsTheDivisions() {
    assertThat(share(AT_REMAINDER, 100, 200)).isEqualTo(1);
  }

  @Test
  void oneThatMissesTheCacheKeepsItsTime() {
    assertThat(share(AT_REMAINDER, 10, 1000)).isLessThan(0.05);
  }

  @Test
  void soDoesOneAtAnotherIndex() {
    assertThat(share(ELSEWHERE, 100, 200)).isZero();
  }
}
