package dev.hotline.format;

import dev.hotline.stack.Frame;

/** The times that one piece of compiled code went back to the interpreter at one place. */
public final class Deoptimization {
  private final int compilation;
  private final Frame place;
  private final String reason;
  private final String action;
  private final long count;

  public Deoptimization(int compilation, Frame place, String reason, String action, long count) {
    this.compilation = compilation;
    this.place = place;
    this.reason = reason;
    this.action = action;
    this.count = count;
  }

  /** The id of the {@link Compilation} that made the code. */
  public int compilation() {
    return compilation;
  }

  /** The innermost frame, which may have been inlined. */
  public Frame place() {
    return place;
  }

  /** In HotSpot's words, such as {@code unstable_if}. */
  public String reason() {
    return reason;
  }

  /** What became of the code, such as {@code reinterpret}. */
  public String action() {
    return action;
  }

  public long count() {
    return count;
  }
}
