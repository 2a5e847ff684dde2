package dev.hotline.format;

import dev.hotline.stack.Frame;

/** Takes single samples. */
@FunctionalInterface
public interface SampleSink {
  /**
   * Takes one sample.
   *
   * @param nanos when it was taken, on the clock of whoever gives it
   * @param stack innermost frame first; nobody changes it afterwards
   * @param address the machine address, or {@link Sum#NONE}
   */
  void accept(long nanos, Event event, String thread, Frame[] stack, long weight, long address);
}
