package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostKindsTest {
  @ParameterizedTest
  @CsvSource({
    "Misses, MEMORY",
    "FoldedLoads, MEMORY",
    "Divides, DIVISION",
    "Multiplies, ARITHMETIC",
    "Fences, LOCK",
    "Monitors, LOCK",
    "Exponentials, NATIVE",
    "MaskedCopies, COPY"
  })
  void mostOfAKernelsSamplesAreOfItsKind(String kernel, CostKind kind) {
    for (String compiler : List.of("17-c2", "25-c2")) {
      Specimen specimen = SpecimenText.read(compiler, kernel);

      long ofKind =
          Attribution.apply(specimen.profile(), Progress.NONE).samples().stream()
              .filter(sample -> sample.kind() == kind)
              .mapToLong(Sample::count)
              .sum();

      assertThat(ofKind).as(compiler).isGreaterThan(specimen.samples() / 2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "Allocations; prefetch; ALLOCATION",
        "ReferenceStores; cmp byte ptr \\[r15; GC_BARRIER",
        "MissesInBranches; jae; BOUNDS_CHECK",
        "Divides; jl; BRANCH",
        "Divides; ret|sub rsp; CALL",
        "Copies; mov \\[rsp(\\+8)?],r; SPILL"
      })
  void anInstructionHasItsKind(String kernel, String instruction, CostKind kind) {
    for (String compiler : List.of("17-c2", "25-c2")) {
      Specimen specimen = SpecimenText.read(compiler, kernel);
      Nmethod code = specimen.decode().orElseThrow();
      int index = code.indexAt(Listing.of(specimen).matching(instruction).get(0).address());
      Action action = code.labelOf(index).orElseThrow().site().action();

      assertThat(CostKinds.of(code.steps(), index, action)).as(compiler).isEqualTo(kind);
    }
  }
}
