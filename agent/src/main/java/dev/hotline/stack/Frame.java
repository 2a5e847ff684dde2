package dev.hotline.stack;

import org.jspecify.annotations.Nullable;

/** A place in a method, as the JVM reported it. */
public final class Frame {
  /** The bytecode index of a frame that has none. */
  public static final int NO_BCI = -1;

  /** The line of a frame that has none. */
  public static final int NO_LINE = 0;

  private final Method method;
  private final int bci;
  private final int line;
  private final FrameKind kind;
  private final int hash;

  public Frame(Method method, int bci, int line, FrameKind kind) {
    this.method = method;
    this.bci = bci;
    this.line = line;
    this.kind = kind;
    this.hash = ((method.hashCode() * 31 + bci) * 8191 + line) * 8 + kind.ordinal();
  }

  public Method method() {
    return method;
  }

  public int bci() {
    return bci;
  }

  public int line() {
    return line;
  }

  public FrameKind kind() {
    return kind;
  }

  /** Whether the engine says that this frame ran in the JIT's code. */
  public boolean isCompiled() {
    return kind == FrameKind.C1 || kind == FrameKind.C2 || kind == FrameKind.INLINED;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Frame)) {
      return false;
    }
    Frame that = (Frame) other;
    return hash == that.hash
        && bci == that.bci
        && line == that.line
        && kind == that.kind
        && method.equals(that.method);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return method.qualifiedName() + ":" + line;
  }
}
