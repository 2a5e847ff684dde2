package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Texts;
import dev.hotline.format.Event;
import dev.hotline.util.Durations;
import dev.hotline.util.OwnMap;
import dev.hotline.util.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An event as the user spells it: {@code cpu}, {@code wall[:TIME]}, {@code lock[:TIME]}, {@code
 * alloc[:BYTES]}, {@code live[:BYTES]}, or oprofile's {@code NAME:COUNT:MASK:KERNEL:USER}.
 */
public final class EventSpec {
  public static final EventSpec CPU = new EventSpec(Event.CPU, "cpu", 0, true);

  private static final String CYCLES = "CPU_CLK_UNHALTED";
  private static final String OPROFILE =
      "(?i)" + CYCLES + "(?::(\\d{1,18})(?::(?:0|0x0+)(?::([01])(?::([01]))?)?)?)?";
  private static final long MIN_COUNT = 100_000;
  private static final long MAX_COUNT = 10_000_000_000L;

  private static final String ALL = "all";
  private static final String BY_BYTES = "(?:alloc|live)(?::(\\d{1,10})([kKmM]?))?";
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
    int colon = text.indexOf(':');
    Event event = Event.named(colon < 0 ? text : text.substring(0, colon)).orElse(Event.CPU);
    if (event.isInBytes()) {
      Matcher bytes = Pattern.compile(BY_BYTES).matcher(text);
      if (bytes.matches()) {
        return new EventSpec(event, text, bytesOf(bytes), true);
      }
    } else if (event != Event.CPU) {
      return new EventSpec(event, text, colon < 0 ? 0 : nanosOf(text, colon), true);
    }
    return parseCycles(text);
  }

  /**
   * Reads events that commas or plus signs separate, and gives them in the order of {@link Event}.
   * {@code all} adds those that are not named.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public static List<EventSpec> parseAll(String text) {
    List<String> names = Texts.split(text.replace('+', ','), ',');
    Map<Event, EventSpec> named = new OwnMap<>();
    for (String name : names) {
      if (!name.trim().equals(ALL)) {
        EventSpec spec = parse(name.trim());
        EventSpec earlier = named.put(spec.event, spec);
        if (earlier != null && !earlier.spelling.equals(spec.spelling)) {
          throw new IllegalArgumentException(
              earlier + " and " + spec + " are the same event; give only one");
        }
      }
    }
    boolean all = false;
    for (String name : names) {
      all |= name.trim().equals(ALL);
    }
    List<EventSpec> specs = new ArrayList<>();
    for (Event event : Event.ALL) {
      EventSpec spec = named.get(event);
      if (spec != null || all) {
        specs.add(spec == null ? parse(event.toString()) : spec);
      }
    }
    return specs;
  }

  private static long nanosOf(String text, int colon) {
    long nanos = Durations.parse(text.substring(colon + 1)).orElse(0);
    if (!SamplingRequest.isInRange(nanos)) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' has no interval from 100us to 10s; write "
              + text.substring(0, colon)
              + ":20ms");
    }
    return nanos;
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
              + "'; use cpu, wall[:TIME], alloc[:BYTES], lock[:TIME], live[:BYTES], all or "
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

  /**
   * The interval, unless the option sets it. Wall time interrupts every thread, the idle ones too,
   * so it is sampled less often, and still less where that would show in samples of CPU time. On
   * macOS, each round of CPU samples asks the kernel for the state of every thread.
   */
  public long intervalNanos(boolean besideCpu, Platform.Os os) {
    if ((event == Event.WALL || event == Event.LOCK) && count > 0) {
      return count;
    } else if (event == Event.CPU && os == Platform.Os.MACOS) {
      return TimeUnit.MILLISECONDS.toNanos(10);
    }
    return TimeUnit.MILLISECONDS.toNanos(event != Event.WALL ? 1 : besideCpu ? 50 : 5);
  }

  /**
   * Checks that an interval may be given with this event.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public void checkTakesInterval() {
    if (event.isInBytes()) {
      throw new IllegalArgumentException(
          event
              + " is sampled by bytes and takes no interval; set its rate as in "
              + event
              + ":64k");
    } else if (count > 0) {
      throw new IllegalArgumentException(
          "both the interval and the count in " + this + " set the rate; give only one");
    }
  }

  /** The cycles, bytes or nanoseconds between samples, or 0 where the interval decides. */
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
