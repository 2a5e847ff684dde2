package dev.hotline.agent;

/** How the agent came into its JVM, and so what it may do to the compiled code there. */
public enum StartMode {
  AT_START,
  /** Attached, to have the hot code recompiled at any cost. */
  RECOMPILING,
  /** Attached, to have the hot code recompiled where the program will hardly notice. */
  SPARING,
  /** Attached, to touch nothing. */
  OBSERVING;

  /** Whether there is compiled code that has to be kept. */
  boolean sparesCode() {
    return this == SPARING || this == OBSERVING;
  }
}
