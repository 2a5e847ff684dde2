package dev.hotline.annotator.profile;

/** How a sample came by its line. */
public enum Placement {
  /**
   * From a debug record that fits the instruction that took the time, or from evidence as strong.
   */
  EXACT,
  /** From the control flow and the data flow. */
  INFERRED,
  /** As the JVM gave it. */
  JVM
}
