package dev.hotline.jfr;

/**
 * Tells async-profiler's samples of wall time from those of CPU time, which are one type of event.
 * Since version 2.10 only the first have a state. Before that, only the settings tell.
 */
final class WallStates {
  // It has three, numbered from 0.
  private static final int MAX_STATES = 8;
  private static final int NONE = -1;

  private final int running;
  private final int sleeping;

  WallStates(JfrChunk chunk) {
    this.sleeping = keyOf(chunk, "STATE_SLEEPING");
    boolean mayHaveWall =
        keyOf(chunk, "STATE_DEFAULT") != NONE || (sleeping != NONE && isAllWall(chunk, sleeping));
    this.running = mayHaveWall ? keyOf(chunk, "STATE_RUNNABLE") : NONE;
  }

  /** A chunk that was cut from its recording has no settings, but only wall time has sleepers. */
  private static boolean isAllWall(JfrChunk chunk, int sleeping) {
    String event = chunk.settings().of(Settings.RECORDING).get("event");
    if (event != null) {
      return event.equals("wall");
    }
    SampleEvents in = chunk.events().samplesOf(JfrChunk.EXECUTION_SAMPLE);
    for (int state = in.field("state"); in.next(); ) {
      if (in.get(state) == sleeping) {
        return true;
      }
    }
    return false;
  }

  private static int keyOf(JfrChunk chunk, String name) {
    for (int key = 0; key < MAX_STATES && chunk.isFromAsyncProfiler(); key++) {
      if (chunk.pools().constant("jdk.types.ThreadState", key).equals(name)) {
        return key;
      }
    }
    return NONE;
  }

  boolean isOfWallTime(long state) {
    return state == running || state == sleeping;
  }

  boolean isWaiting(long state) {
    return state == sleeping;
  }
}
