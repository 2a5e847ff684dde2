package dev.hotline.format;

/** What a sample measures. The file stores the ordinal, so a new constant goes last. */
public enum Event {
  /** CPU time. A sample's weight is the number of intervals that it stands for. */
  CPU
}
