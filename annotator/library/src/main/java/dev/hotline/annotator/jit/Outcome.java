package dev.hotline.annotator.jit;

import java.util.Locale;

/** What a call became in compiled code. */
public enum Outcome {
  INLINED("inlined"),
  /** Replaced by the JIT's own code for that method. */
  INTRINSIC("intrinsic"),
  DIRECT("direct call"),
  VIRTUAL("virtual call"),
  /** Direct or virtual, where nothing recorded tells which. */
  CALL("call");

  private final String words;

  Outcome(String words) {
    this.words = words;
  }

  /** Whether no call is left. */
  public boolean isInlined() {
    return this == INLINED || this == INTRINSIC;
  }

  /** Its name in JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return words;
  }
}
