package dev.hotline.format;

import org.jspecify.annotations.Nullable;

/** The samples of one time slice that agree in everything else too. */
public final class Sum {
  /** The length of a time slice. */
  public static final long SLICE_NANOS = 100_000_000;

  /** Stands for an unknown address, and for an address that is in no known compiled code. */
  public static final long NONE = 0;

  /** The code of a sample in coarse code that has no id. */
  public static final long COARSE = Long.MIN_VALUE;

  private final Key key;
  private final long count;
  private final long weight;

  Sum(Key key, long count, long weight) {
    this.key = key;
    this.count = count;
    this.weight = weight;
  }

  /**
   * Whether a code id is of code that has debug records at safepoints only. Such ids are negative.
   */
  public static boolean isCoarse(long code) {
    return code < 0;
  }

  /** This sum on a clock that starts some slices later. */
  Sum earlierBy(int slices) {
    return new Sum(
        new Key(key.slice - slices, key.event, key.thread, key.stack, key.address, key.code),
        count,
        weight);
  }

  /** Slices since the recording's start. */
  public int slice() {
    return key.slice;
  }

  public Event event() {
    return key.event;
  }

  public String thread() {
    return key.thread;
  }

  /** A stack of this sum's window. */
  public int stack() {
    return key.stack;
  }

  /** The machine address at which the thread was interrupted. */
  public long address() {
    return key.address;
  }

  /** The id of the compiled code that held the address at the time. */
  public long code() {
    return key.code;
  }

  public long count() {
    return count;
  }

  /** In the event's own unit. */
  public long weight() {
    return weight;
  }

  static final class Key {
    private final int slice;
    private final Event event;
    private final String thread;
    private final int stack;
    private final long address;
    private final long code;

    Key(int slice, Event event, String thread, int stack, long address, long code) {
      this.slice = slice;
      this.event = event;
      this.thread = thread;
      this.stack = stack;
      this.address = address;
      this.code = code;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Key)) {
        return false;
      }
      Key that = (Key) other;
      return slice == that.slice
          && stack == that.stack
          && address == that.address
          && code == that.code
          && event == that.event
          && thread.equals(that.thread);
    }

    @Override
    public int hashCode() {
      return ((stack * 8191 + slice) * 8191 + Long.hashCode(address)) * 31 + thread.hashCode();
    }
  }
}
