package dev.hotline.annotator.profile;

import dev.hotline.util.Durations;
import dev.hotline.util.Sizes;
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

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
