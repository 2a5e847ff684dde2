package dev.hotline.annotator.attribution.machine;

/** When a branch is taken. Whether a bound is included is left open, since the JIT moves it. */
public enum Condition {
  EQUAL,
  NOT_EQUAL,
  LESS,
  GREATER,
  UNKNOWN;

  public Condition negated() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> GREATER;
      case GREATER -> LESS;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
