package dev.hotline.annotator.profile;

import java.util.Locale;

/** What a sample's time went to. */
public enum CostKind {
  /** Waiting for a load or a store. */
  MEMORY,
  /** A condition, which takes time mostly when the processor mispredicts it. */
  BRANCH,
  /** Division, remainder or square root. */
  DIVISION,
  ARITHMETIC,
  BOUNDS_CHECK,
  /**
   * A cast, an {@code instanceof}, the check of an array store or of an inlined call's receiver.
   */
  TYPE_CHECK,
  /** A call that was not inlined: its dispatch, and the callee's prologue and epilogue. */
  CALL,
  /** Making and zeroing objects. */
  ALLOCATION,
  GC_BARRIER,
  /** Monitors, atomic updates and fences. */
  LOCK,
  /** Bulk copies and fills. */
  COPY,
  /** Moving registers to and from the stack. */
  SPILL,
  INTERPRETER,
  /** Native code and the kernel. */
  NATIVE,
  /** In wall time, the network, also where a client's own threads do the talking. */
  SOCKET,
  /** In wall time, a file, a pipe or the terminal. */
  FILE,
  SLEEP,
  /** In wall time, another thread: a queue, a pool, a future, a latch, a condition or a join. */
  QUEUE,
  /** None of these, or not known. */
  OTHER;

  /** Such as {@code bounds-check}. It is in the JSON, so it is a contract. */
  public String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
