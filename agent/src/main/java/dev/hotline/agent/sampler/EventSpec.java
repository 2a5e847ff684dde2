package dev.hotline.agent.sampler;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An event as the user spells it: {@code cpu}, or oprofile's {@code NAME:COUNT:MASK:KERNEL:USER}.
 */
public final class EventSpec {
  public static final EventSpec CPU = new EventSpec("cpu", 0, true);

  private static final String CYCLES = "CPU_CLK_UNHALTED";
  private static final Pattern OPROFILE =
      Pattern.compile(
          "(?i)" + CYCLES + "(?::(\\d{1,18})(?::(?:0|0x0+)(?::([01])(?::([01]))?)?)?)?");
  private static final long MIN_COUNT = 100_000;
  private static final long MAX_COUNT = 10_000_000_000L;

  private final String spelling;
  private final long count;
  private final boolean kernel;

  private EventSpec(String spelling, long count, boolean kernel) {
    this.spelling = spelling;
    this.count = count;
    this.kernel = kernel;
  }

  /**
   * Reads an event.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public static EventSpec parse(String text) {
    if (text.equals(CPU.spelling)) {
      return CPU;
    }
    Matcher parts = OPROFILE.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "unknown event '" + text + "'; use cpu or " + CYCLES + "[:COUNT[:0[:KERNEL[:USER]]]]");
    }
    long count = parts.group(1) == null ? 0 : Long.parseLong(parts.group(1));
    if (parts.group(1) != null && (count < MIN_COUNT || count > MAX_COUNT)) {
      throw new IllegalArgumentException(
          "the count in '" + text + "' is out of range; use " + MIN_COUNT + " to " + MAX_COUNT);
    }
    if ("0".equals(parts.group(3))) {
      throw new IllegalArgumentException(
          "'" + text + "' leaves out user time, where Java code runs; end it in 1");
    }
    return new EventSpec(text, count, !"0".equals(parts.group(2)));
  }

  /** The cycles between samples, or 0 where the interval decides. */
  public long count() {
    return count;
  }

  boolean asksForCycles() {
    return !spelling.equals(CPU.spelling);
  }

  boolean includesKernel() {
    return kernel;
  }

  static String cyclesName() {
    return CYCLES;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
