package dev.hotline.netbeans.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.api.LineFigure;
import java.awt.Color;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeatColorsTest {
  @ParameterizedTest
  @ValueSource(ints = {0xFFFFFF, 0xFDF6E3, 0x2B2B2B, 0x122A3A, 0x000000})
  void eachHeatIsLegibleAndRedderThanTheOneBefore(int background) {
    int redness = Integer.MIN_VALUE;
    for (int heat = 0; heat <= LineFigure.HOTTEST; heat++) {
      HeatColors colors = HeatColors.of(heat, new Color(background));
      double ratio =
          (HeatColors.luminance(colors.ink()) + 0.05)
              / (HeatColors.luminance(colors.fill()) + 0.05);

      assertThat(Math.max(ratio, 1 / ratio)).isGreaterThan(4.5);
      assertThat(colors.fill().getRed() - colors.fill().getGreen()).isGreaterThan(redness);
      redness = colors.fill().getRed() - colors.fill().getGreen();
    }
  }
}
