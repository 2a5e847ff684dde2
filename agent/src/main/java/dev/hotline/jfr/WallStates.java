package dev.hotline.jfr;

/** The states that async-profiler gives a thread, which it does only in samples of wall time. */
final class WallStates {
  private final int running;
  private final int sleeping;

  WallStates(JfrChunk chunk) {
    this.running = keyOf(chunk, "STATE_RUNNABLE");
    this.sleeping = keyOf(chunk, "STATE_SLEEPING");
  }

  private static int keyOf(JfrChunk chunk, String name) {
    return chunk.isFromAsyncProfiler()
        ? chunk.reader().getEnumKey("jdk.types.ThreadState", name)
        : -1;
  }

  boolean isOfWallTime(int state) {
    return state == running || state == sleeping;
  }

  boolean isWaiting(int state) {
    return state == sleeping;
  }
}
