package dev.hotline.annotator.profile;

import java.util.Locale;

/** What the weights of a profile count. */
public enum Unit {
  SAMPLES,
  NANOSECONDS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
