package dev.hotline.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Estimate;
import dev.hotline.bench.harness.ResourceUsage;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairsTest {
  @Test
  void anIntervalWidensByStudentsT() {
    // The standard error is the root of 1/2, and t for 4 degrees of freedom is 2.776.
    assertThat(Estimate.mean(List.of(1.0, 2.0, 3.0, 4.0, 5.0)).text("%.3f"))
        .isEqualTo("3.000 (1.037 to 4.963)");
    // For 1 it is 12.706.
    assertThat(Estimate.mean(List.of(-1.0, 1.0)).text("%.3f"))
        .isEqualTo("0.000 (-12.706 to 12.706)");
  }

  @Test
  void twiceAndHalfCancel() {
    // The standard error is ln 2 over the root of 3, and t for 2 degrees of freedom is 4.303.
    assertThat(Estimate.ratio(List.of(2.0, 0.5, 1.0)).text("%.3f"))
        .isEqualTo("1.000 (0.179 to 5.595)");
  }

  @Test
  void noiseThatBothSidesMeetLeavesTheRatioExact() {
    Pairs pairs = new Pairs();
    pairs.add(cost(11, 100), cost(10, 50));
    pairs.add(cost(33, 90), cost(30, 70));

    assertThat(pairs.ratio(ResourceUsage::cpuSeconds).text("%.2f"))
        .isEqualTo("1.10 (1.10 to 1.10)");
    assertThat(pairs.difference(ResourceUsage::cpuSeconds).text("%+.1f"))
        .isEqualTo("+2.0 (-10.7 to +14.7)");
    assertThat(pairs.means("%.0f", ResourceUsage::cpuSeconds)).isEqualTo("22 / 20");
    assertThat(pairs.peaks()).isEqualTo("100 / 70");
  }

  @Test
  void startUpAsideTakesEachSidesOwnStartUp() {
    Pairs pairs = new Pairs();
    pairs.add(cost(21.4, 0).without(cost(1, 0)), cost(20.1, 0).without(cost(0.1, 0)));
    pairs.add(cost(10.7, 0).without(cost(0.5, 0)), cost(10.2, 0).without(cost(0.2, 0)));

    assertThat(pairs.ratio(ResourceUsage::cpuSeconds).text("%.2f"))
        .isEqualTo("1.02 (1.02 to 1.02)");
  }

  private static ResourceUsage cost(double cpuSeconds, double megabytes) {
    return new ResourceUsage(0, cpuSeconds, megabytes, "", "");
  }
}
