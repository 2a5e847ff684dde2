package dev.hotline.jfr;

import one.jfr.JfrReader;

/** Samples of CPU time. */
final class CpuSource implements Source {
  @Override
  public void read(JfrChunk chunk, RawSink sink) {
    JfrReader reader = chunk.reader();
    // Both events may be on, and they measure the same time.
    if (chunk.events().has(JfrChunk.CPU_TIME_SAMPLE)) {
      chunk.events().forEach(JfrChunk.CPU_TIME_SAMPLE, () -> readCpuTimeSample(reader, sink));
    } else {
      WallStates states = new WallStates(chunk);
      chunk.events().forEach(JfrChunk.EXECUTION_SAMPLE, () -> readExecution(reader, states, sink));
    }
  }

  private static void readCpuTimeSample(JfrReader reader, RawSink sink) {
    long ticks = reader.getVarlong();
    long stack = reader.getVarlong();
    sink.accept(ticks, reader.getVarlong(), stack, 1, false);
  }

  private static void readExecution(JfrReader reader, WallStates states, RawSink sink) {
    long ticks = reader.getVarlong();
    long thread = reader.getVarlong();
    long stack = reader.getVarlong();
    if (!states.isOfWallTime(reader.getVarint())) {
      sink.accept(ticks, thread, stack, 1, false);
    }
  }
}
