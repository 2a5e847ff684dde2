package dev.hotline.agent.sampler;

import dev.hotline.format.Event;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An event as the user spells it: {@code cpu}, {@code wall}, {@code lock}, {@code alloc[:BYTES]},
 * or oprofile's {@code NAME:COUNT:MASK:KERNEL:USER}.
 */
public final class EventSpec {
  public static final EventSpec CPU = new EventSpec(Event.CPU, "cpu", 0, true);

  private static final String CYCLES = "CPU_CLK_UNHALTED";
  private static final String OPROFILE =
      "(?i)" + CYCLES + "(?::(\\d{1,18})(?::(?:0|0x0+)(?::([01])(?::([01]))?)?)?)?";
  private static final long MIN_COUNT = 100_000;
  private static final long MAX_COUNT = 10_000_000_000L;

  private static final String ALLOC = "alloc(?::(\\d{1,10})([kKmM]?))?";
  private static final long DEFAULT_BYTES = 512 << 10;
  private static final long MIN_BYTES = 1 << 10;
  private static final long MAX_BYTES = 1 << 30;

  private final Event event;
  private final String spelling;
  private final long count;
  private final boolean kernel;

  private EventSpec(Event event, String spelling, long count, boolean kernel) {
    this.event = event;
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
    Matcher alloc = Pattern.compile(ALLOC).matcher(text);
    if (alloc.matches()) {
      return new EventSpec(Event.ALLOC, text, bytesOf(alloc), true);
    }
    return Event.named(text)
        .map(event -> new EventSpec(event, text, 0, true))
        .orElseGet(() -> parseCycles(text));
  }

  private static long bytesOf(Matcher alloc) {
    if (alloc.group(1) == null) {
      return DEFAULT_BYTES;
    }
    int shift = alloc.group(2).isEmpty() ? 0 : alloc.group(2).equalsIgnoreCase("k") ? 10 : 20;
    long bytes = Long.parseLong(alloc.group(1)) << shift;
    if (bytes < MIN_BYTES || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "the bytes in '" + alloc.group() + "' are out of range; use 1k to 1024m");
    }
    return bytes;
  }

  private static EventSpec parseCycles(String text) {
    Matcher parts = Pattern.compile(OPROFILE).matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "unknown event '"
              + text
              + "'; use cpu, wall, alloc[:BYTES], lock or "
              + CYCLES
              + "[:COUNT[:0[:KERNEL[:USER]]]]");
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
    return new EventSpec(Event.CPU, text, count, !"0".equals(parts.group(2)));
  }

  public Event event() {
    return event;
  }

  /** Wall time interrupts every thread, the idle ones too, so it is sampled less often. */
  public long defaultIntervalNanos() {
    return TimeUnit.MILLISECONDS.toNanos(event == Event.WALL ? 5 : 1);
  }

  /**
   * Checks that an interval may be given with this event.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public void checkTakesInterval() {
    if (event == Event.ALLOC) {
      throw new IllegalArgumentException(
          "alloc is sampled by bytes and takes no interval; set its rate as in alloc:64k");
    } else if (count > 0) {
      throw new IllegalArgumentException(
          "both the interval and the count in " + this + " set the rate; give only one");
    }
  }

  /** The cycles or bytes between samples, or 0 where the interval decides. */
  public long count() {
    return count;
  }

  boolean asksForCycles() {
    return event == Event.CPU && !spelling.equals(CPU.spelling);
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
