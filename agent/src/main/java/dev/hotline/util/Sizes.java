package dev.hotline.util;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Numbers of bytes as reports spell them: {@code 512 B}, {@code 1.5 MiB}. */
public final class Sizes {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Sizes() {}

  /** Three significant digits or a whole number, in the largest unit that gives 1 or more. */
  public static String format(long bytes) {
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    MathContext digits = new MathContext((bytes >> (10 * unit)) < 1000 ? 3 : 4);
    BigDecimal value =
        BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * unit)), digits);
    return value.stripTrailingZeros().toPlainString() + " " + UNITS.get(unit);
  }
}
