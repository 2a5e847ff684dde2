package dev.hotline.format;

import dev.hotline.stack.Frame;

/** Gives a sample its {@link Sum#code}. */
@FunctionalInterface
public interface CodeLocator {
  /** For a JVM whose compiled code is all coarse, and has no ids. */
  CodeLocator ALL_COARSE =
      (address, nanos, stack) -> stack.length > 0 && stack[0].isCompiled() ? Sum.COARSE : Sum.NONE;

  /**
   * The id of the compiled code that was running, {@link Sum#COARSE} or {@link Sum#NONE}.
   *
   * @param stack innermost frame first
   */
  long codeOf(long address, long nanos, Frame[] stack);
}
