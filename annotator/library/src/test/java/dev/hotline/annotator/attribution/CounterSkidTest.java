package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.blame.Blame;
import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.x86.X86;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Recorded code, with samples as Ice Lake takes them: after each slow instruction and each jump.
 */
class CounterSkidTest {
  private static final int STALL = 100;

  /** A kernel whose instructions of one kind stall. */
  private static final class Loop {
    final Nmethod nmethod;
    final MachineCode code;
    final long[] samples;
    final int back;
    final int head;
    String processor = "Intel(R) Xeon(R) Platinum 8375C";

    Loop(String compiler, String kernel, Op slow) {
      Specimen specimen = SpecimenText.read(compiler, kernel);
      nmethod = specimen.decode().orElseThrow();
      code = nmethod.code();
      samples = new long[code.size()];
      assertThat(all(slow)).isNotEmpty();
      all(slow).forEach(at -> samples[at + 1] = STALL);
      back = nmethod.indexAt(Listing.of(specimen).matching("jl ").get(0).address());
      head = code.target(back);
      assertThat(head).isBetween(0, back);
    }

    IntStream all(Op op) {
      return IntStream.range(0, code.size() - 1).filter(at -> code.op(at) == op);
    }

    List<Integer> charged(int sampled, long count) {
      samples[sampled] = count;
      return new Blame(nmethod.steps(), samples, new X86().skidsOntoCounters(processor))
          .culprits(sampled).stream()
              .filter(share -> share.likelihood() > 0.1)
              .map(Share::index)
              .toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "17-c2, Multiplies, MULTIPLY",
    "25-c2, Multiplies, MULTIPLY",
    "17-c2, Divides, DIVIDE",
    "25-c2, Divides, DIVIDE",
    "25-c2, Misses, LOAD_ELEMENT"
  })
  void theJumpBackGivesItsTimeToTheFirstLink(String compiler, String kernel, Op slow) {
    Loop loop = new Loop(compiler, kernel, slow);
    int first = loop.all(slow).filter(at -> at >= loop.head).findFirst().orElseThrow();

    assertThat(loop.charged(loop.head, STALL / 2)).contains(first).doesNotContain(loop.back);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aJumpKeepsMoreTimeThanALinkTakesAndTheTimeOfLeaving(String compiler) {
    Loop loop = new Loop(compiler, "Multiplies", Op.MULTIPLY);

    assertThat(loop.charged(loop.head, 3 * STALL)).containsExactly(loop.back);
    loop.samples[loop.head] = 0;
    assertThat(loop.charged(loop.back + 1, 1)).containsExactly(loop.back);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aStallBeyondTheLoopOrBeforeItsLastLinkChangesNothing(String compiler) {
    Loop loop = new Loop(compiler, "Multiplies", Op.MULTIPLY);
    int last = loop.all(Op.MULTIPLY).filter(at -> at < loop.back).max().orElseThrow();
    loop.samples[last] = 3 * STALL;
    Arrays.fill(loop.samples, loop.back + 1, loop.samples.length, 1);

    assertThat(loop.charged(loop.head, STALL / 2)).isNotEmpty().doesNotContain(loop.back);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aQuickLinkOfTheChainKeepsItsTime(String compiler) {
    Loop loop = new Loop(compiler, "Multiplies", Op.MULTIPLY);
    int last = loop.all(Op.XOR).filter(at -> at < loop.back).max().orElseThrow();

    assertThat(loop.charged(last + 1, STALL / 2))
        .contains(last)
        .allMatch(at -> at <= last && at >= last - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void onAmdsProcessorsTheJumpKeepsItsTime(String compiler) {
    Loop loop = new Loop(compiler, "Multiplies", Op.MULTIPLY);
    loop.processor = "AMD EPYC 9R14";

    assertThat(loop.charged(loop.head, STALL / 2)).containsExactly(loop.back);
  }

  /**
   * No round's divisions wait for those of the round before, so the counter may be what holds it
   * up.
   */
  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void inRoundsThatOverlapTheJumpKeepsItsTime(String compiler) {
    Loop loop = new Loop(compiler, "Quotients", Op.FLOAT_DIVIDE);
    IntStream.range(loop.head, loop.back)
        .filter(at -> loop.code.insn(at).access().isInHeap())
        .forEach(at -> loop.samples[at + 1] = STALL);

    assertThat(loop.charged(loop.head, STALL / 2)).containsExactly(loop.back);
  }
}
