package dev.hotline.netbeans.view;

import java.awt.Color;
import java.util.List;

/** The colours of a figure, made from the editor's background so that they suit any theme. */
record HeatColors(Color fill, Color ink) {
  // From heat 0. Each is a dye, and its alpha says how much of it goes into the background.
  private static final List<Color> DYES =
      List.of(
          new Color(128, 128, 128, 40),
          new Color(242, 201, 76, 64),
          new Color(242, 153, 74, 115),
          new Color(240, 100, 40, 165),
          new Color(214, 36, 36, 240));

  // Above this luminance, black has more contrast than white.
  private static final double MIDDLE = 0.179;

  static HeatColors of(int heat, Color background) {
    float[] dye = DYES.get(heat).getRGBComponents(null);
    float[] mixed = background.getRGBColorComponents(null);
    for (int i = 0; i < mixed.length; i++) {
      mixed[i] += (dye[i] - mixed[i]) * dye[3];
    }
    Color fill = new Color(mixed[0], mixed[1], mixed[2]);
    return new HeatColors(fill, luminance(fill) > MIDDLE ? Color.BLACK : Color.WHITE);
  }

  /** As the Web Content Accessibility Guidelines define it. */
  static double luminance(Color color) {
    return 0.2126 * linear(color.getRed())
        + 0.7152 * linear(color.getGreen())
        + 0.0722 * linear(color.getBlue());
  }

  private static double linear(int channel) {
    double value = channel / 255.0;
    return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
  }
}
