package dev.hotline.agent.code;

/**
 * The cap on stored code. A profile is appended to, so nothing can be taken back for something
 * hotter. Instead the samples that buy a place double with each tenth of the cap that is spent.
 */
final class Budget {
  private static final int STEPS = 10;

  private final long capBytes;
  private long spentBytes;

  Budget(long capBytes) {
    this.capBytes = capBytes;
  }

  /** Whether code with this many samples is hot enough to be stored now. */
  boolean admits(long samples) {
    return spentBytes < capBytes && samples >= 1L << (STEPS * spentBytes / capBytes);
  }

  /** Whether the order in which code is offered may decide what is stored. */
  boolean isTight() {
    return STEPS * spentBytes >= capBytes;
  }

  void spend(long bytes) {
    spentBytes += bytes;
  }
}
