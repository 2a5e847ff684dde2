package dev.hotline.jfr;

/** Samples of CPU time. */
final class CpuSource implements Source {
  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    // Both events may be on, and they measure the same time.
    for (Events.Walk in = chunk.events().of(JfrChunk.CPU_TIME_SAMPLE); in.next(); ) {
      long ticks = in.number();
      long stack = in.number();
      sink.accept(ticks, in.number(), stack, 1, false);
    }
    if (!chunk.events().has(JfrChunk.CPU_TIME_SAMPLE)) {
      WallStates states = new WallStates(chunk);
      for (Events.Walk in = chunk.events().of(JfrChunk.EXECUTION_SAMPLE); in.next(); ) {
        readExecution(in, states, sink);
      }
    }
  }

  private static void readExecution(Cursor in, WallStates states, RawSink sink) {
    long ticks = in.number();
    long thread = in.number();
    long stack = in.number();
    if (!states.isOfWallTime(in.whole())) {
      sink.accept(ticks, thread, stack, 1, false);
    }
  }
}
