package dev.hotline.format;

import dev.hotline.stack.Method;

/** One piece of the JIT's work that has ended in compiled code. */
public final class Compilation {
  private final int id;
  private final Method method;
  private final String compiler;
  private final int level;
  private final boolean osr;
  private final long endMillis;

  public Compilation(
      int id, Method method, String compiler, int level, boolean osr, long endMillis) {
    this.id = id;
    this.method = method;
    this.compiler = compiler;
    this.level = level;
    this.osr = osr;
    this.endMillis = endMillis;
  }

  /** The number that {@code -XX:+PrintCompilation} gives it. */
  public int id() {
    return id;
  }

  public Method method() {
    return method;
  }

  /** As the JVM names it, or empty on JDK 11. */
  public String compiler() {
    return compiler;
  }

  /** From 1 to 3 for C1, and 4 for the optimizing compiler. */
  public int level() {
    return level;
  }

  /** Whether the code is entered at a loop, by on-stack replacement. */
  public boolean isOsr() {
    return osr;
  }

  /** Since 1970. */
  public long endMillis() {
    return endMillis;
  }
}
