package dev.hotline.format;

/** The samples of one time slice that agree in everything else too. */
public final class Sum {
  /** The length of a time slice. */
  public static final long SLICE_NANOS = 100_000_000;

  /** Stands for an unknown address, and for an address that is in no known compiled code. */
  public static final long NONE = 0;

  /** The code of a sample in coarse code that has no id. */
  public static final long COARSE = Long.MIN_VALUE;

  private final int slice;
  private final Event event;
  private final String thread;
  private final int stack;
  private final long address;
  private final long code;
  private long count;
  private long weight;

  /** Begins with no sample. Only the builder and the decoder of a window add to it. */
  Sum(int slice, Event event, String thread, int stack, long address, long code) {
    this.slice = slice;
    this.event = event;
    this.thread = thread;
    this.stack = stack;
    this.address = address;
    this.code = code;
  }

  Sum add(long moreSamples, long moreWeight) {
    count += moreSamples;
    weight += moreWeight;
    return this;
  }

  /**
   * Whether a code id is of code that has debug records at safepoints only. Such ids are negative.
   */
  public static boolean isCoarse(long code) {
    return code < 0;
  }

  /** This sum on a clock that starts some slices later. */
  Sum earlierBy(int slices) {
    return new Sum(slice - slices, event, thread, stack, address, code).add(count, weight);
  }

  /** Slices since the recording's start. */
  public int slice() {
    return slice;
  }

  public Event event() {
    return event;
  }

  public String thread() {
    return thread;
  }

  /** A stack of this sum's window. */
  public int stack() {
    return stack;
  }

  /** The machine address at which the thread was interrupted. */
  public long address() {
    return address;
  }

  /** The id of the compiled code that held the address at the time. */
  public long code() {
    return code;
  }

  public long count() {
    return count;
  }

  /** In the event's own unit. */
  public long weight() {
    return weight;
  }
}
