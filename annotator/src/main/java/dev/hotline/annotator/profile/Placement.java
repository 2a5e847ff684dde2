package dev.hotline.annotator.profile;

/** How a sample came by its line. */
public enum Placement {
  /** From the debug record of the very instruction that took the time. */
  EXACT,
  /** From the control flow and the data flow. */
  INFERRED,
  /** As the JVM gave it. */
  JVM
}
