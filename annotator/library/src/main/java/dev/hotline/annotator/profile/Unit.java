package dev.hotline.annotator.profile;

import dev.hotline.util.Durations;
import dev.hotline.util.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** What the weights of a profile count. */
public enum Unit {
  SAMPLES,
  NANOSECONDS,
  BYTES;

  /** An amount for people to read: {@code 120}, {@code 1.5 s} or {@code -38.2 MiB}. */
  public String format(long amount) {
    if (amount < 0) {
      return "-" + format(Math.negateExact(amount));
    }
    return switch (this) {
      case SAMPLES -> Long.toString(amount);
      case NANOSECONDS -> Durations.format(amount);
      case BYTES -> Sizes.format(amount);
    };
  }

  /** The same for a mean, which may be as small as {@code 0.42 ns}. */
  public String formatMean(double amount) {
    if (Math.abs(amount) >= 100) {
      return format(Math.round(amount));
    }
    BigDecimal digits =
        new BigDecimal(amount, new MathContext(3)).setScale(3, RoundingMode.HALF_EVEN);
    return digits.stripTrailingZeros().toPlainString() + format(0).substring(1);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
