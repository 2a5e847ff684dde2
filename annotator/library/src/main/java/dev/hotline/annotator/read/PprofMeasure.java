package dev.hotline.annotator.read;

import dev.hotline.annotator.read.PprofFile.Sample;
import dev.hotline.annotator.read.PprofFile.ValueType;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which of a pprof's values measure one event, and how they become counts and weights. */
final class PprofMeasure {
  private static final int ABSENT = -1;
  private static final Set<String> ANY_SAMPLES = Set.of("samples", "sample");
  private static final Map<String, Long> NANOS =
      Map.of(
          "nanoseconds", 1L,
          "microseconds", 1_000L,
          "milliseconds", 1_000_000L,
          "seconds", 1_000_000_000L);

  // Pyroscope gives 1 ns or 1 s as the period, whatever it was.
  private static final long SHORTEST_INTERVAL = 10_000;
  private static final long LONGEST_INTERVAL = 999_999_999;
  private static final long MAX_SUM = 1L << 60;

  private final Event event;
  private final int countColumn;
  private final int amountColumn;
  private final long scale;
  private final long period;

  // Over all samples.
  private long rows;
  private long counts;
  private long amounts;
  private long divisor;
  private long amountEach;
  private boolean even = true;

  // The time of a unit of weight: 1 where the weights are times themselves, and 0 if unknown.
  private long nanosEach;

  /** The events that a file has values for. */
  static Set<Event> eventsOf(PprofFile file) throws FormatException {
    List<ValueType> types = file.types();
    Set<Event> events = EnumSet.noneOf(Event.class);
    types.forEach(type -> eventOf(type).ifPresent(events::add));
    if (types.stream().allMatch(type -> ANY_SAMPLES.contains(type.name()))) {
      events.add(eventOf(file.periodType()).orElse(Event.CPU));
    }
    if (events.isEmpty()) {
      throw new FormatException(
          "it is a pprof of "
              + types.get(0)
              + ", which Hotline does not read; download one of CPU time, wall time, allocated"
              + " or live bytes, or time waiting for locks");
    }
    return events;
  }

  private static Optional<Event> eventOf(ValueType type) {
    return Optional.ofNullable(
        switch (type.name().split("[-_]", 2)[0]) {
          case "cpu" -> Event.CPU;
          case "wall" -> Event.WALL;
          case "alloc", "allocations" -> Event.ALLOC;
          case "inuse" -> Event.LIVE;
          case "lock", "locks", "delay", "contentions" -> Event.LOCK;
          default -> null;
        });
  }

  /**
   * Looks at every sample.
   *
   * @param ours whether the file is our export, whose default type is the unit of its report
   */
  PprofMeasure(PprofFile file, Event event, boolean ours) throws IOException {
    this.event = event;
    List<ValueType> types = file.types();
    int count = ABSENT;
    int amount = ABSENT;
    for (int column = 0; column < types.size(); column++) {
      ValueType type = types.get(column);
      boolean ofEvent = eventOf(type).equals(Optional.of(event));
      if (ofEvent && scaleOf(type) > 0) {
        amount = amount == ABSENT || type.name().equals(file.defaultType()) ? column : amount;
      } else if (ofEvent ? isOfSamples(type) : count == ABSENT && isAnySamples(type)) {
        count = column;
      }
    }
    if (amount == ABSENT && (count == ABSENT || !event.isTimed())) {
      throw new FormatException(
          "it is a pprof that counts %s events but lacks the %s; download that type, or give jfrconv"
                  .formatted(event, event.measure())
              + " --total");
    }
    this.countColumn = count;
    this.amountColumn = amount;
    this.scale = amount == ABSENT ? 0 : scaleOf(types.get(amount));
    long given = scaleOf(file.periodType());
    this.period =
        given == 0 || file.period() < 0 || file.period() > MAX_SUM / given
            ? 0
            : file.period() * given;
    file.forEachSample(this::survey);
    if (event.isTimed()) {
      nanosEach = ours && !ANY_SAMPLES.contains(file.defaultType()) ? 1 : nanosPerWeight();
      if (nanosEach > 0 && amount == ABSENT && counts > MAX_SUM / nanosEach) {
        throw PprofFile.damaged();
      }
    }
  }

  private static boolean isAnySamples(ValueType type) {
    return ANY_SAMPLES.contains(type.name());
  }

  /** Go's name is for an estimate of all objects, which would overstate the precision. */
  private static boolean isOfSamples(ValueType type) {
    return type.unit().equals("count") && !type.name().endsWith("_objects");
  }

  /** The event's bytes or nanoseconds in one of a type's units, or 0 if it has another kind. */
  private long scaleOf(ValueType type) {
    if (event.isInBytes()) {
      return type.unit().equals("bytes") ? 1 : 0;
    }
    return NANOS.getOrDefault(type.unit(), 0L);
  }

  private void survey(Sample sample) throws FormatException {
    long count = countColumn == ABSENT ? 0 : sample.values.get(countColumn);
    long value = amountColumn == ABSENT ? 0 : sample.values.get(amountColumn);
    if (count < 0 || value < 0) {
      throw new FormatException(
          "it is a pprof with negative values, as a difference has; give both profiles to 'hotline"
              + " diff'");
    } else if (count > MAX_SUM - counts || value > (MAX_SUM - amounts) / Math.max(1, scale)) {
      throw PprofFile.damaged();
    }
    long amount = value * scale;
    counts += count;
    amounts += amount;
    if (amount > 0) {
      rows++;
      divisor = gcd(divisor, amount);
      amountEach = amountEach == 0 && count > 0 ? amount / count : amountEach;
      even &= count > 0 && amount % count == 0 && amount / count == amountEach;
    }
  }

  private static long gcd(long one, long other) {
    return other == 0 ? one : gcd(other, one % other);
  }

  private long nanosPerWeight() {
    boolean credible = period >= SHORTEST_INTERVAL && period <= LONGEST_INTERVAL;
    if (amounts == 0) {
      return credible ? period : 0;
    } else if (countColumn != ABSENT) {
      return even ? amountEach : 1;
    } else if (credible && divisor % period == 0) {
      return period;
    }
    if (divisor >= SHORTEST_INTERVAL) {
      return divisor; // Times that are all multiples of one interval were counts before.
    }
    // Where jfrconv knows no interval, it calls its counts nanoseconds.
    return amounts / rows < SHORTEST_INTERVAL ? 0 : 1;
  }

  long weightOf(Sample sample) {
    if (amountColumn == ABSENT) {
      return sample.values.get(countColumn);
    }
    return sample.values.get(amountColumn) * scale / Math.max(1, nanosEach);
  }

  /** Where the file does not tell, a row counts as one, which understates the precision. */
  long countOf(Sample sample) {
    if (countColumn != ABSENT) {
      return Math.max(1, sample.values.get(countColumn));
    }
    return event.isTimed() && nanosEach != 1 ? weightOf(sample) : 1;
  }

  /** What a sample stands for. */
  Run facts() {
    Run facts = new Run().with(Fact.EVENT, event);
    if (event.isTimed()) {
      return nanosEach == 0 ? facts : facts.with(Fact.SAMPLE_NANOS, nanosEach);
    }
    Fact pace = event.isInBytes() ? Fact.EVENT_COUNT : Fact.INTERVAL_NANOS;
    return period > 1 ? facts.with(pace, period) : facts;
  }
}
