package dev.hotline.util;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as options, JFR settings and reports spell them: {@code 500us}, {@code 1.5 s}. */
public final class Durations {
  private static final Pattern DURATION =
      Pattern.compile("([0-9]{1,12}(?:\\.[0-9]{1,9})?) ?(ns|us|ms|s|m|h)");
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s", "m", "h");
  private static final long[] NANOS = {
    1, 1_000, 1_000_000, 1_000_000_000, 60_000_000_000L, 3_600_000_000_000L
  };

  // Thirty years, so that adding a duration to a clock cannot overflow.
  private static final long MAX_NANOS = 1_000_000_000_000_000_000L;

  private Durations() {}

  /** Nanoseconds, or nothing if the text is no duration. */
  public static OptionalLong parse(String text) {
    if (text.equals("0")) {
      return OptionalLong.of(0);
    }
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      return OptionalLong.empty();
    }
    double nanos = Double.parseDouble(parts.group(1)) * NANOS[UNITS.indexOf(parts.group(2))];
    return nanos > (double) MAX_NANOS ? OptionalLong.empty() : OptionalLong.of(Math.round(nanos));
  }

  /** Three significant digits, in the largest unit up to seconds that gives 1 or more. */
  public static String format(long nanos) {
    int unit = UNITS.indexOf("s");
    while (unit > 0 && nanos < NANOS[unit]) {
      unit--;
    }
    BigDecimal value =
        BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(NANOS[unit]), new MathContext(3));
    return value.stripTrailingZeros().toPlainString() + " " + UNITS.get(unit);
  }
}
