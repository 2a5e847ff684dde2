package dev.hotline.format;

import dev.hotline.stack.Method;

/** What the JIT said about one callee of one call. It does not say by which inline path. */
public final class InlineDecision {
  private final int compilation;
  private final Method caller;
  private final int bci;
  private final Method callee;
  private final boolean inlined;
  private final String reason;

  public InlineDecision(
      int compilation, Method caller, int bci, Method callee, boolean inlined, String reason) {
    this.compilation = compilation;
    this.caller = caller;
    this.bci = bci;
    this.callee = callee;
    this.inlined = inlined;
    this.reason = reason;
  }

  /** The id of its {@link Compilation}, which may be in a later block. */
  public int compilation() {
    return compilation;
  }

  public Method caller() {
    return caller;
  }

  public int bci() {
    return bci;
  }

  public Method callee() {
    return callee;
  }

  public boolean isInlined() {
    return inlined;
  }

  /** In HotSpot's words. */
  public String reason() {
    return reason;
  }
}
