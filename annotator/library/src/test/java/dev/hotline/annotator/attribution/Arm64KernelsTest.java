package dev.hotline.annotator.attribution;

import static dev.hotline.annotator.attribution.Listing.assertOn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.blame.Stalls;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * The kernels as HotSpot compiled them for arm64. They ran in an emulator, whose samples say
 * nothing of time, so these tests count instructions.
 */
class Arm64KernelsTest {
  static final List<String> C2 = List.of("17-c2-arm64", "25-c2-arm64");

  @ParameterizedTest
  @CsvSource({
    "Divides, sdiv",
    "Multiplies, mul",
    "InlinedCalls, mul",
    "Misses, ldr w\\d+. \\[x\\d+. #16]",
    "Offsets, cnt",
    "Letters, ldrb",
    "Quotients, fdiv"
  })
  void eachLineHasItsShareOfTheCostlyInstructions(String kernel, String instruction) {
    for (String compiler : C2) {
      List<Line> costly = Listing.of(compiler, kernel).matching(instruction);
      Map<Integer, Double> shares =
          costly.stream()
              .collect(
                  Collectors.groupingBy(
                      Listing::lineOf, Collectors.summingDouble(line -> 1.0 / costly.size())));

      assertThat(shares).as(compiler).containsOnlyKeys(Shapes.shares(kernel).keySet());
      Shapes.shares(kernel)
          .forEach((line, due) -> assertThat(shares.get(line)).isCloseTo(due, within(1e-9)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Allocations; prfm|dmb ishst; new long; ALLOCATION",
        "Allocations; madd; x * x; ARITHMETIC",
        "ReferenceStores; ldrs?b w\\d+, \\[x28; from.next; GC_BARRIER",
        "Letters; b.cs; cost 2; BOUNDS_CHECK",
        "Divides; sdiv; cost 1; DIVISION",
        "Fences; stlr; first = x; LOCK",
        "Monitors; casa; synchronized; LOCK",
        "Mixes; (eor|lsr) .*#29; >>> 29; ARITHMETIC",
        "Copies; bl; new int; ALLOCATION",
        "Divides; ret; return; CALL"
      })
  void anInstructionHasItsLineAndItsKind(
      String kernel, String instruction, String text, CostKind kind) {
    for (String compiler : C2) {
      Specimen specimen = SpecimenText.read(compiler, kernel);
      Nmethod code = specimen.decode().orElseThrow();
      Line first = Listing.of(specimen).matching(instruction).get(0);
      int index = code.code().mainPart(code.indexAt(first.address()));
      Action action = code.labelOf(index).orElseThrow().site().action();
      long[] unsampled = new long[code.code().size()];
      Stalls none = new Stalls(code.code(), unsampled, at -> List.of(new Share(at, 1)));

      assertOn(List.of(first), kernel, text);
      assertThat(new CostKinds(code.steps(), none).of(index, action)).as(compiler).isEqualTo(kind);
    }
  }

  @ParameterizedTest
  @FieldSource("C2")
  void aSampleAfterALoadThatStandsOutWaitsForMemory(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Misses");
    Line load = Listing.of(specimen).matching("ldr w\\d+, \\[x\\d+, #16]").get(1);

    Sample placed = placedAfter(load, specimen);

    assertThat(placed.address()).isEqualTo(load.address());
    assertThat(placed.kind()).isEqualTo(CostKind.MEMORY);
  }

  @ParameterizedTest
  @FieldSource("C2")
  void anUnknownInstructionKeepsTheJvmsLineAndTheOthersAreCorrected(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Divides");
    List<Line> before = Listing.of(specimen).matching("sdiv");
    specimen.bytes[(int) (before.get(0).address() - specimen.address) + 3] = 0x02;

    Listing after = Listing.of(specimen);

    assertThat(after.matching("\\.inst").get(0).placement()).isEqualTo(Placement.JVM);
    assertThat(placedAfter(before.get(0), specimen).placement()).isEqualTo(Placement.JVM);
    assertThat(after.matching("sdiv"))
        .map(Listing::lineOf)
        .isEqualTo(before.stream().skip(1).map(Listing::lineOf).toList());
  }

  @ParameterizedTest
  @CsvSource({"17-c1-arm64", "25-c1-arm64"})
  void c1sLockLeavesTheLinesInsideItTheirOwn(String compiler) {
    Listing code = Listing.of(compiler, "Accounts");

    assertOn(code.matching("eor x\\d+, x\\d+, x\\d+$").subList(0, 1), "Accounts", "sum ^= x");
    assertOn(code.matching("cas"), "Accounts", "void deposit");
  }

  /** Puts all the samples at the address that follows an instruction. */
  private static Sample placedAfter(Line line, Specimen specimen) {
    int offset = (int) (line.address() - specimen.address) + Integer.BYTES;
    Frame answer = specimen.records.tailMap(offset).values().iterator().next().get(0);
    Frame sampled = new Frame(answer.method(), answer.bci(), answer.line(), FrameKind.C2);
    specimen.hits.clear();
    specimen.hits.add(new Specimen.Hit(100, offset, List.of(sampled)));
    return Corrections.apply(specimen.profile(), Progress.NONE).samples().get(0);
  }
}
