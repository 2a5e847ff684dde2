package dev.hotline.jfr;

import dev.hotline.format.Sum;

/** async-profiler's samples of wall time. The JDK takes none of threads that wait. */
final class WallSource implements SampleSource {
  static final String BATCH = "profiler.WallClockSample";

  // Some builds before version 4 have this for the samples of a sleeping thread.
  private static final String EARLY_BATCH = "profiler.WallClockSleeping";
  // async-profiler ends a batch at this size, so a larger one is damage.
  private static final int MAX_BATCH = 1000;

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    if (!chunk.isFromAsyncProfiler()) {
      return;
    }
    WallStates states = new WallStates(chunk);
    SampleEvents in = chunk.events().samplesOf(JfrChunk.EXECUTION_SAMPLE);
    for (int state = in.field("state"); in.next(); ) {
      if (states.isOfWallTime(in.get(state))) {
        in.passTo(sink, 1, states.isWaiting(in.get(state)));
      }
    }
    in = chunk.events().samplesOf(EARLY_BATCH);
    for (int count = in.field("samplesCount"); in.next(); ) {
      in.passTo(sink, Math.min(in.get(count), MAX_BATCH), true);
    }
    in = chunk.events().samplesOf(BATCH);
    int state = in.field("state");
    int count = in.field("samples");
    for (int span = in.field("timeSpan"); in.next(); ) {
      int samples = Math.min((int) in.get(count), MAX_BATCH);
      double step = samples > 1 ? (double) in.get(span) / (samples - 1) : 0;
      spread(in, samples, step, states.isWaiting(in.get(state)), chunk.nanosPerTick(), sink);
    }
  }

  /** A batch is the samples of a thread that has not moved. They are spread over their time. */
  private static void spread(
      SampleEvents in,
      int samples,
      double step,
      boolean waiting,
      double nanosPerTick,
      RawSink sink) {
    // Pieces much shorter than a slice, so that few samples land in the slice before their own.
    double fitting = Sum.SLICE_NANOS / 10.0 / (step * nanosPerTick);
    int piece = (int) Math.max(1, Math.min(samples, fitting));
    for (int done = 0; done < samples; done += piece) {
      sink.accept(
          in.ticks() + (long) (done * step),
          in.thread(),
          in.stack(),
          Math.min(piece, samples - done),
          waiting);
    }
  }
}
