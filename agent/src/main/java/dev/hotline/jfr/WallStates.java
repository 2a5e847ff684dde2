package dev.hotline.jfr;

/** The states that async-profiler gives a thread, which it does only in samples of wall time. */
final class WallStates {
  // It has three, numbered from 0.
  private static final int MAX_STATES = 8;

  private final int running;
  private final int sleeping;

  WallStates(JfrChunk chunk) {
    this.running = keyOf(chunk, "STATE_RUNNABLE");
    this.sleeping = keyOf(chunk, "STATE_SLEEPING");
  }

  private static int keyOf(JfrChunk chunk, String name) {
    for (int key = 0; key < MAX_STATES && chunk.isFromAsyncProfiler(); key++) {
      if (chunk.pools().constant("jdk.types.ThreadState", key).equals(name)) {
        return key;
      }
    }
    return -1;
  }

  boolean isOfWallTime(int state) {
    return state == running || state == sleeping;
  }

  boolean isWaiting(int state) {
    return state == sleeping;
  }
}
