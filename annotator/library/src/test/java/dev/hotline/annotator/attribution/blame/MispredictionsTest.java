package dev.hotline.annotator.attribution.blame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.x86.X86;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two arms of one instruction each, whose time is sampled at the address that follows it. */
class MispredictionsTest {
  private static final String INCREMENT = "ffc0";
  private static final String LOAD = "8b07";
  private static final int BRANCH = 1;
  private static final int AFTER_FIRST_ARM = 3;
  private static final int AFTER_SECOND_ARM = 5;

  /** The branch's share of the samples after the first arm. */
  private static double share(String arm, long first, long second, long before) {
    // test edx,edx; jne second; ARM; ret; second: ARM; ret
    byte[] bytes = HexFormat.of().parseHex("85d27503" + arm + "c3" + arm + "c3");
    Steps steps = new Steps(new X86().decode(bytes, 0, Map.of(), false).orElseThrow(), 12);
    long[] samples = new long[steps.code().size()];
    samples[AFTER_FIRST_ARM] = first;
    samples[AFTER_SECOND_ARM] = second;
    samples[BRANCH] = before;
    samples[BRANCH + 1] = before;
    return new Blame(steps, samples, false)
        .culprits(AFTER_FIRST_ARM).stream()
            .filter(share -> share.index() == BRANCH)
            .mapToDouble(Share::likelihood)
            .sum();
  }

  @Test
  void aStallOnQuickInstructionsOfBothArmsIsTheBranchs() {
    assertThat(share(INCREMENT, 100, 100, 0)).isEqualTo(1);
  }

  @Test
  void anArmThatAloneIsHotKeepsItsTime() {
    assertThat(share(INCREMENT, 100, 0, 0)).isLessThan(0.05);
  }

  @Test
  void whatEveryInstructionThereTakesIsNoStall() {
    assertThat(share(INCREMENT, 50, 50, 100)).isZero();
  }

  @Test
  void aLoadGivesUpAsMuchAsTheOtherArmShows() {
    // test edx,edx; jne second; inc eax; ret; second: mov eax,[rdi]; ret
    byte[] bytes = HexFormat.of().parseHex("85d27503" + INCREMENT + "c3" + LOAD + "c3");
    Steps steps = new Steps(new X86().decode(bytes, 0, Map.of(), false).orElseThrow(), 12);

    Blame blame = new Blame(steps, new long[] {0, 0, 0, 100, 0, 400}, false);

    assertThat(blame.culprits(AFTER_SECOND_ARM)).contains(new Share(BRANCH, 0.25));
  }

  @Test
  void aLoadMayHaveMissedTheCache() {
    assertThat(share(LOAD, 100, 100, 0)).isZero();
  }
}
