package dev.hotline.annotator.attribution.machine;

/** A constant operand is a {@code long}. Two values that programs hardly use stand for no value. */
public final class Constants {
  public static final long NONE = Long.MIN_VALUE + 0x5151;

  /** There is a constant, but it is a pointer, a floating-point number or a static final field. */
  public static final long UNKNOWN = NONE + 1;

  private Constants() {}

  /** Whether few bytecodes of one compilation have such a constant. */
  public static boolean isRare(long constant) {
    return isKnown(constant) && (constant > 256 || constant < -256);
  }

  public static boolean isKnown(long constant) {
    return constant != NONE && constant != UNKNOWN;
  }
}
