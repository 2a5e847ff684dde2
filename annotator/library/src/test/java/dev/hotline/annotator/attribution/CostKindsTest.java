package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.blame.Stalls;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.x86.X86;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostKindsTest {
  @ParameterizedTest
  @CsvSource({
    "Misses, MEMORY",
    "FoldedLoads, MEMORY",
    "Divides, DIVISION",
    "Multiplies, ARITHMETIC",
    "Fences, LOCK",
    "Monitors, LOCK",
    "Exponentials, ARITHMETIC",
    "Mixes, ARITHMETIC",
    "MissesInBranches, MEMORY",
    "Branches, DIVISION",
    "MaskedCopies, COPY"
  })
  void mostOfAKernelsSamplesAreOfItsKind(String kernel, CostKind kind) {
    for (String compiler : List.of("17-c2", "25-c2")) {
      Specimen specimen = SpecimenText.read(compiler, kernel);

      assertThat(samplesOf(kind, specimen)).as(compiler).isGreaterThan(specimen.samples() / 2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Branches", "ConstantTests", "MissesInBranches", "Guesses"})
  void aBranchThatFollowsAPatternIsNotCalledMispredicted(String kernel) {
    for (String compiler : List.of("17-c2", "25-c2")) {
      Specimen specimen = SpecimenText.read(compiler, kernel);

      assertThat(samplesOf(CostKind.BRANCH, specimen))
          .as(compiler)
          .isLessThan(specimen.samples() / 20);
    }
  }

  private static long samplesOf(CostKind kind, Specimen specimen) {
    return Corrections.apply(specimen.profile(), Progress.NONE).samples().stream()
        .filter(sample -> sample.kind() == kind)
        .mapToLong(Sample::count)
        .sum();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Allocations; prefetch; ALLOCATION",
        "ReferenceStores; cmp byte ptr \\[r15; GC_BARRIER",
        "MissesInBranches; jae; BOUNDS_CHECK",
        "Divides; jl; OTHER",
        "Tables; xor .*\\[|mov .*\\*4; OTHER",
        "Divides; ret|sub rsp; CALL",
        "Copies; mov \\[rsp(\\+8)?],r; SPILL"
      })
  void anInstructionHasItsKind(String kernel, String instruction, CostKind kind) {
    for (String compiler : List.of("17-c2", "25-c2")) {
      Specimen specimen = SpecimenText.read(compiler, kernel);
      Nmethod code = specimen.decode().orElseThrow();
      int index = code.indexAt(Listing.of(specimen).matching(instruction).get(0).address());
      Action action = code.labelOf(index).orElseThrow().site().action();

      long[] unsampled = new long[code.code().size()];

      assertThat(kinds(code.steps(), unsampled).of(index, action)).as(compiler).isEqualTo(kind);
    }
  }

  /** Each piece of code has 100 samples on one instruction, and some on the addition at its end. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "mov eax,[rdi+16]; 8b4710; 0; GET_FIELD; 5; MEMORY",
        "mov eax,[rdi+16]; 8b4710; 0; GET_FIELD; 40; OTHER",
        "mov eax,[rdi+8], the class; 8b4708; 0; CHECK_TYPE; 5; MEMORY",
        "mov eax,[rdi+8], the class; 8b4708; 0; CHECK_TYPE; 40; TYPE_CHECK",
        "mov eax,[rdi+8], mov eax,[rax+32]; 8b47088b4020; 1; CHECK_TYPE; 5; TYPE_CHECK",
        "addsd xmm0,[rdi+16]; f20f584710; 0; GET_FIELD; 5; ARITHMETIC",
        "test edx,edx, jne; 85d27504; 1; IF_EQUAL; 5; BRANCH",
        "test edx,edx, jne; 85d27504; 1; IF_EQUAL; 90; OTHER",
        "a loop of vmovdqu [rdi+rcx],ymm0; c5fe7f040fffc975f7; 0; PUT_ELEMENT; 5; COPY",
        "a loop that adds to ymm0 first; c5fdfec1c5fe7f040fffc975f3; 1; PUT_ELEMENT; 5; MEMORY"
      })
  void aLoadOrABranchMustStandOutFromItsNeighbours(
      String what, String hex, int guilty, Action action, long onNeighbour, CostKind kind) {
    // inc ebx; inc ebx; ret
    byte[] bytes = HexFormat.of().parseHex(hex + "ffc3ffc3c3");
    Steps steps = new Steps(new X86().decode(bytes, 0, Map.of(), false).orElseThrow(), 12);
    long[] caused = new long[steps.code().size()];
    caused[guilty] = 100;
    caused[caused.length - 2] = onNeighbour;

    assertThat(kinds(steps, caused).of(guilty, action)).as(what).isEqualTo(kind);
  }

  private static CostKinds kinds(Steps steps, long[] caused) {
    return new CostKinds(steps, new Stalls(steps.code(), caused, at -> List.of(new Share(at, 1))));
  }
}
