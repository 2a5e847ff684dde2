package dev.hotline.stack;

/** What ran a frame. The file stores the ordinal, so a new constant goes last. */
public enum FrameKind {
  /** Java code, from an engine that does not tell the tier. */
  JAVA,
  INTERPRETED,
  C1,
  /** Code from the optimizing compiler, or from either one where the engine does not say. */
  C2,
  /** A method inlined into its caller, whose tier it shares. */
  INLINED,
  /** A stub, a native method, or code of a library or the JVM itself. */
  NATIVE,
  KERNEL;

  /** Whether this is a Java frame that is really on the stack, and not one inlined into it. */
  public boolean isPhysical() {
    return isJava() && this != INLINED;
  }

  public boolean isJava() {
    return this != NATIVE && this != KERNEL;
  }
}
