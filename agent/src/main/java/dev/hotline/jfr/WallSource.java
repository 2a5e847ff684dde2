package dev.hotline.jfr;

import dev.hotline.format.Sum;

/** async-profiler's samples of wall time. The JDK takes none of threads that wait. */
final class WallSource implements SampleSource {
  static final String BATCH = "profiler.WallClockSample";

  // async-profiler ends a batch at this size, so a larger one is damage.
  private static final int MAX_BATCH = 1000;

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    if (!chunk.isFromAsyncProfiler()) {
      return;
    }
    WallStates states = new WallStates(chunk);
    for (Events.Walk in = chunk.events().of(JfrChunk.EXECUTION_SAMPLE); in.next(); ) {
      readSingle(in, states, sink);
    }
    boolean hasSpan = chunk.metadata().hasField(BATCH, "timeSpan");
    for (Events.Walk in = chunk.events().of(BATCH); in.next(); ) {
      readBatch(in, states, hasSpan, chunk.nanosPerTick(), sink);
    }
  }

  private static void readSingle(Cursor in, WallStates states, RawSink sink) {
    long ticks = in.number();
    long thread = in.number();
    long stack = in.number();
    int state = in.whole();
    if (states.isOfWallTime(state)) {
      sink.accept(ticks, thread, stack, 1, states.isWaiting(state));
    }
  }

  /** A batch is the samples of a thread that has not moved. They are spread over their time. */
  private static void readBatch(
      Cursor in, WallStates states, boolean hasSpan, double nanosPerTick, RawSink sink) {
    long ticks = in.number();
    long thread = in.number();
    long stack = in.number();
    boolean waiting = states.isWaiting(in.whole());
    int samples = Math.min(in.whole(), MAX_BATCH);
    double step = hasSpan && samples > 1 ? (double) in.number() / (samples - 1) : 0;
    // Pieces much shorter than a slice, so that few samples land in the slice before their own.
    double fitting = Sum.SLICE_NANOS / 10.0 / (step * nanosPerTick);
    int piece = (int) Math.max(1, Math.min(samples, fitting));
    for (int done = 0; done < samples; done += piece) {
      sink.accept(
          ticks + (long) (done * step), thread, stack, Math.min(piece, samples - done), waiting);
    }
  }
}
