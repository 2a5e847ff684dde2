package dev.hotline.jmh;

/** The keys of the properties that the {@link Analyst} reads, and what each asks for. */
final class Request {
  /** An empty profile to make. */
  static final String EMPTY = "empty";

  /** A fork's whole recording, whose measured part is to be added to the profile. */
  static final String RECORDING = "recording";

  static final String PROFILE = "profile";
  static final String BENCHMARK = "benchmark";

  /** A line for each: its start and end in milliseconds, its operations, its timed nanoseconds. */
  static final String ITERATIONS = "iterations";

  /** The nanoseconds of one operation, to be shared out among the profile's lines. */
  static final String SCORE = "score";

  static final String TIMED_NANOS = "timed";

  private Request() {}
}
