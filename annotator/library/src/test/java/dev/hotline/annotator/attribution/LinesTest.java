package dev.hotline.annotator.attribution;

import static dev.hotline.annotator.attribution.Listing.assertOn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.stack.Frame;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines of instructions whose origin is plain from the source. */
class LinesTest {
  private static final String ARRAY_LOAD = "mov \\w+,\\[\\w+\\+\\w+\\*4\\+0x10]";

  @ParameterizedTest
  @ValueSource(strings = {"17-c1", "25-c1"})
  void anInstructionHasTheRecordAtItsEnd(String compiler) {
    List<Line> loads = Listing.of(compiler, "Misses").matching(ARRAY_LOAD);

    assertThat(loads).hasSize(4).allMatch(load -> load.placement() == Placement.EXACT);
    assertOn(loads.subList(0, 1), "Misses", "cost 1");
    assertOn(loads.subList(1, 4), "Misses", "cost 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theRecordOfATestOnAConstantIsNotBelieved(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "ConstantTests");
    int folded = Shapes.line("ConstantTests", "if (COUNTING)");

    assertThat(specimen.records.values()).anyMatch(frames -> frames.get(0).line() == folded);
    assertThat(Listing.of(specimen).all()).noneMatch(line -> Listing.lineOf(line) == folded);
  }

  /** C2 peels the first pass, which takes both branches, and the second load loses its record. */
  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void anAccessWithNoRecordHasTheLineOfItsCheck(String compiler) {
    List<Line> loads = Listing.of(compiler, "MissesInBranches").matching(ARRAY_LOAD);

    assertThat(loads.subList(0, 2))
        .map(Listing::lineOf)
        .containsExactly(
            Shapes.line("MissesInBranches", "if ((i & 3) == 0)") + 1,
            Shapes.line("MissesInBranches", "if ((i & 1) == 0)") + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aLambdaThatLeftNoRecordIsFoundThroughTheSamplesInIt(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Pipelines");
    // None is left of the lambda, as at the end of a stream's pipeline.
    specimen.records.values().removeIf(frames -> frames.size() > 1);

    assertOn(Listing.of(specimen).matching("vsqrt"), "Pipelines", "Math.sqrt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aChainWithOneRecordAtItsEndGetsEveryLine(String compiler) {
    List<Line> products = Listing.of(compiler, "Multiplies").matching("imul");

    assertThat(products.size() % 6).isZero();
    for (int first = 0; first < products.size(); first += 6) {
      assertOn(products.subList(first, first + 1), "Multiplies", "cost 1");
      assertOn(products.subList(first + 1, first + 4), "Multiplies", "cost 3");
      assertOn(products.subList(first + 4, first + 6), "Multiplies", "cost 2");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void anOperationWhoseRecordAMergeReplacedIsFound(String compiler) {
    Listing code = Listing.of(compiler, "Branches");
    List<Line> sums = code.matching("vaddsd xmm\\d+,xmm\\d+,xmm");

    assertOn(sums, "Branches", "x + f");
    assertOn(sums.stream().map(sum -> code.from(sum, 1)).toList(), "Branches", "x + f");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void alikeArmsAreToldApartByTheirOperands(String compiler) {
    Listing code = Listing.of(compiler, "ConstantTests");

    assertOn(code.matching("add r\\w+,3$|lea r\\w+,\\[\\w+\\+3]"), "ConstantTests", "x + 3");
    assertOn(code.matching("movsxd \\w+,\\[.*\\*4"), "ConstantTests", "x + counts[i]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void anAdditionFromMemoryIsTheLoads(String compiler) {
    assertOn(
        Listing.of(compiler, "FoldedLoads").matching("add \\w+,\\[.*\\*4"), "FoldedLoads", "cost");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aJumpHasTheLineThatItLeaves(String compiler) {
    Listing code = Listing.of(compiler, "Branches");
    List<Line> jumps =
        code.matching("vsqrtsd").stream()
            .map(root -> code.from(root, 1))
            .filter(next -> Listing.is(next, "jmp") && next.placement() != Placement.EXACT)
            .toList();

    assertOn(jumps, "Branches", "x + 7");
    assertThat(jumps).allMatch(jump -> jump.placement() == Placement.INFERRED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void anInlinedMethodWithNoRecordGetsItsPath(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "InlinedCalls");
    specimen.records.values().removeIf(frames -> frames.size() > 1);
    specimen.hits.clear();

    Line first = Listing.of(specimen).matching("imul").get(0);

    assertThat(first.path())
        .map(frame -> frame.method().name() + ":" + frame.line())
        .containsExactly(
            "run:" + Shapes.line("InlinedCalls", "twice(once("),
            "once:" + Shapes.line("InlinedCalls", "return x * x ^ k"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aSumWhoseConstantWasMovedOutwardsIsFollowed(String compiler) {
    List<Line> counts = Listing.of(compiler, "Offsets").matching("popcnt");

    assertThat(counts.size() % 6).isZero();
    for (int first = 0; first < counts.size(); first += 6) {
      assertOn(counts.subList(first, first + 2), "Offsets", "cost 2");
      assertOn(counts.subList(first + 2, first + 3), "Offsets", "cost 1");
      assertOn(counts.subList(first + 3, first + 6), "Offsets", "cost 3");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aNarrowLoadStandsForTheLoadAndItsMasks(String compiler) {
    List<Line> loads = Listing.of(compiler, "Letters").matching("movzx \\w+,byte ptr");

    assertThat(loads.size() % 3).isZero();
    for (int first = 0; first < loads.size(); first += 3) {
      assertOn(loads.subList(first, first + 2), "Letters", "cost 2");
      assertOn(loads.subList(first + 2, first + 3), "Letters", "cost 1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aMergeOfReturnsLeadsIntoTheCallThatItNames(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Results");
    Listing recorded = Listing.of(specimen);
    Line last = recorded.matching("vdivsd").get(1);
    List<Frame> call = last.path().subList(0, 1);
    specimen.records.put((int) (recorded.from(last, 1).address() - specimen.address), call);

    assertOn(Listing.of(specimen).matching("vdivsd"), "Results", "x + 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theCheckOfAnUnrolledCopyHasItsTrapsLine(String compiler) {
    Listing code = Listing.of(compiler, "Letters");
    List<Line> loads = code.matching("movzx \\w+,byte ptr");

    assertThat(loads)
        .filteredOn(load -> Listing.is(code.from(load, -1), "jae"))
        .hasSizeGreaterThan(3)
        .allMatch(load -> Listing.lineOf(code.from(load, -1)) == Listing.lineOf(load));
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theAddressOfAFoldedLoadIsFollowed(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Tables");
    int low = Shapes.line("Tables", "int low");
    specimen.records.values().removeIf(frames -> frames.get(0).line() == low);

    assertOn(Listing.of(specimen).matching("movzx"), "Tables", "int low");
  }
}
