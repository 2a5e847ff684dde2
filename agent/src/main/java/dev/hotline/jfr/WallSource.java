package dev.hotline.jfr;

import dev.hotline.format.Sum;
import one.jfr.JfrReader;

/** async-profiler's samples of wall time. The JDK takes none of threads that wait. */
final class WallSource implements Source {
  static final String BATCH = "profiler.WallClockSample";

  // async-profiler ends a batch at this size, so a larger one is damage.
  private static final int MAX_BATCH = 1000;

  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    if (!chunk.isFromAsyncProfiler()) {
      return;
    }
    WallStates states = new WallStates(chunk);
    boolean hasSpan = chunk.events().hasField(BATCH, "timeSpan");
    JfrReader reader = chunk.reader();
    chunk.events().forEach(JfrChunk.EXECUTION_SAMPLE, () -> readSingle(reader, states, sink));
    chunk.events().forEach(BATCH, () -> readBatch(reader, states, hasSpan, sink));
  }

  private static void readSingle(JfrReader reader, WallStates states, RawSink sink) {
    long ticks = reader.getVarlong();
    long thread = reader.getVarlong();
    long stack = reader.getVarlong();
    int state = reader.getVarint();
    if (states.isOfWallTime(state)) {
      sink.accept(ticks, thread, stack, 1, states.isWaiting(state));
    }
  }

  /** A batch is the samples of a thread that has not moved. They are spread over their time. */
  private static void readBatch(
      JfrReader reader, WallStates states, boolean hasSpan, RawSink sink) {
    long ticks = reader.getVarlong();
    long thread = reader.getVarlong();
    long stack = reader.getVarlong();
    boolean waiting = states.isWaiting(reader.getVarint());
    int samples = Math.min(reader.getVarint(), MAX_BATCH);
    double step = hasSpan && samples > 1 ? (double) reader.getVarlong() / (samples - 1) : 0;
    // Pieces much shorter than a slice, so that few samples land in the slice before their own.
    double fitting = Sum.SLICE_NANOS / 10.0 / (step * reader.nanosPerTick);
    int piece = (int) Math.max(1, Math.min(samples, fitting));
    for (int done = 0; done < samples; done += piece) {
      sink.accept(
          ticks + (long) (done * step), thread, stack, Math.min(piece, samples - done), waiting);
    }
  }
}
