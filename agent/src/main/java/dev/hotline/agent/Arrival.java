package dev.hotline.agent;

/** How the agent came into its JVM. */
enum Arrival {
  AT_START,
  /** Attached, to have the hot code recompiled. */
  RECOMPILING,
  /** Attached, to touch nothing. */
  OBSERVING
}
