package dev.hotline.jfr;

/** Takes samples with the ids and the clock of their chunk, which costs no look-up. */
@FunctionalInterface
interface RawSink {
  /**
   * Takes one sample.
   *
   * @param waiting whether it is of wall time, and its thread was not running
   */
  void accept(long ticks, long thread, long stack, long weight, boolean waiting);

  /** Takes a sample of allocation, with the class of its object. */
  default void acceptObject(long ticks, long thread, long stack, long bytes, long objectClass) {
    accept(ticks, thread, stack, bytes, false);
  }
}
