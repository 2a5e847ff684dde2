package dev.hotline.agent;

import dev.hotline.agent.counters.CallCounter;
import dev.hotline.agent.host.Threads;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.Work;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads the count of calls as each time slice ends, and writes it with the samples of those slices.
 */
final class WorkWriter implements AutoCloseable {
  private final CallCounter counter;
  private final RecordingWriter writer;
  private final SliceCounts slices;
  private final Queue<Work> due = new ConcurrentLinkedQueue<>();
  private final StopSignal stop = new StopSignal();
  private final Thread reader = Threads.daemon("operations", this::readEachSlice);
  private String written = "";

  WorkWriter(CallCounter counter, RecordingWriter writer) {
    this.counter = counter;
    this.writer = writer;
    this.slices = new SliceCounts(counter.calls());
    reader.start();
  }

  private void readEachSlice() {
    while (stop.sleepUntil(
        writer.startNanos() + (elapsed() / Sum.SLICE_NANOS + 1) * Sum.SLICE_NANOS)) {
      try {
        read();
      } catch (OutOfMemoryError e) {
        // The next reading has these calls too.
      }
    }
  }

  private long elapsed() {
    return System.nanoTime() - writer.startNanos();
  }

  private synchronized void read() {
    slices.read(elapsed(), counter.calls());
  }

  /** For when the samples so far leave the engine. Later calls wait for later samples. */
  synchronized void cut() {
    read();
    due.add(slices.take());
  }

  void observe(boolean last) throws IOException {
    for (Work work = due.poll(); work != null; work = due.poll()) {
      writer.add(work);
    }
    Run facts = counter.facts();
    String state = facts.text(Fact.PER_CLASS) + ";" + facts.text(Fact.PER_FAULT);
    if (!state.equals(written)) {
      writer.add(facts);
      written = state;
    }
    String warning = last ? counter.stop() : "";
    if (!warning.isEmpty()) {
      writer.warn(warning);
    }
  }

  @Override
  public void close() {
    stop.give();
    Threads.join(reader, 10 * Sum.SLICE_NANOS);
  }
}
