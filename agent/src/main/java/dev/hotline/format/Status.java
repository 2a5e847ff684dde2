package dev.hotline.format;

import dev.hotline.util.OwnMap;
import java.util.Map;

/** A recording's totals so far. The last one in the file stands. */
public final class Status extends Block {
  /** The status of a recording that has written none. */
  public static final Status NONE = new Status(0, 0, 0, 0, false);

  private final long elapsedNanos;
  private final long cpuNanos;
  private final long lost;
  private final long gapNanos;
  private final boolean ended;
  private final Map<Event, Status> byEvent;

  public Status(long elapsedNanos, long cpuNanos, long lost, long gapNanos, boolean ended) {
    this(elapsedNanos, cpuNanos, lost, gapNanos, ended, Map.of());
  }

  private Status(
      long elapsedNanos,
      long cpuNanos,
      long lost,
      long gapNanos,
      boolean ended,
      Map<Event, Status> byEvent) {
    this.byEvent = byEvent;
    this.elapsedNanos = elapsedNanos;
    this.cpuNanos = cpuNanos;
    this.lost = lost;
    this.gapNanos = gapNanos;
    this.ended = ended;
  }

  public long elapsedNanos() {
    return elapsedNanos;
  }

  /** The CPU time that the process used while it was sampled, or 0 where that is unknown. */
  public long cpuNanos() {
    return cpuNanos;
  }

  /** Samples that were taken or due, and are not in the file. */
  public long lost() {
    return lost;
  }

  /** The time for which the sampler was off while it restarted. */
  public long gapNanos() {
    return gapNanos;
  }

  /** Whether the recording was closed in order, so that nothing follows. */
  public boolean ended() {
    return ended;
  }

  /** This status, in which one of several events has losses of its own. */
  public Status with(Event event, long itsLost, long itsGapNanos) {
    Map<Event, Status> more = new OwnMap<>();
    more.putAll(byEvent);
    more.put(event, new Status(elapsedNanos, cpuNanos, itsLost, itsGapNanos, ended));
    return new Status(elapsedNanos, cpuNanos, lost, gapNanos, ended, more);
  }

  /** The totals as they hold for one event. */
  public Status of(Event event) {
    return byEvent.getOrDefault(event, this);
  }

  /** The totals of the time after an earlier status. */
  public Status since(Status earlier) {
    Map<Event, Status> later = new OwnMap<>();
    byEvent.forEach((event, its) -> later.put(event, its.since(earlier.of(event))));
    return new Status(
        Math.max(0, elapsedNanos - earlier.elapsedNanos),
        Math.max(0, cpuNanos - earlier.cpuNanos),
        Math.max(0, lost - earlier.lost),
        Math.max(0, gapNanos - earlier.gapNanos),
        ended,
        later);
  }

  @Override
  BlockType type() {
    return BlockType.STATUS;
  }

  @Override
  void encode(Encoder out) {
    out.number(elapsedNanos).number(cpuNanos).number(lost).number(gapNanos).number(ended ? 1 : 0);
    byEvent.forEach(
        (event, its) -> out.number(Event.ALL.indexOf(event)).number(its.lost).number(its.gapNanos));
  }

  static Status decode(Decoder in) throws FormatException {
    long max = Long.MAX_VALUE;
    Status status =
        new Status(in.below(max), in.below(max), in.below(max), in.below(max), in.index(2) == 1);
    while (!in.isAtEnd()) {
      status = status.with(in.oneOf(Event.ALL), in.below(max), in.below(max));
    }
    return status;
  }
}
