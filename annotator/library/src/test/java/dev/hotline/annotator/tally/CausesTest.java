package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.ThreadRole;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CausesTest {
  @ParameterizedTest
  @CsvSource({
    "MEMORY, 20, 0, true",
    "MEMORY, 19, 0, false",
    "MEMORY, 600, 400, true",
    "MEMORY, 30, 20, false",
    "OTHER, 1000, 0, false"
  })
  void aKindLeadsWhereItSurelyHasMostOfTheTime(CostKind kind, long own, long rest, boolean shown) {
    Causes causes = new Causes();

    causes.add(samples(own, kind));
    causes.add(samples(rest, CostKind.CALL));

    assertThat(causes.parts().get(0).kind()).isEqualTo(kind);
    assertThat(causes.leading().isPresent()).isEqualTo(shown);
  }

  private static Sample samples(long count, CostKind kind) {
    return new Sample(0, ThreadRole.PROGRAM, 0, 0, 0, count, count, Placement.EXACT).costing(kind);
  }
}
