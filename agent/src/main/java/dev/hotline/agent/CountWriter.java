package dev.hotline.agent;

import dev.hotline.agent.counters.Counting;
import dev.hotline.format.Window;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** Writes the counts as the windows go by, and ends the counting with the last of them. */
final class CountWriter implements AutoCloseable {
  // An attach has many windows a second, and reading every thread's counters takes time.
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Counting counting;
  private final RecordingWriter writer;

  private final boolean restores;
  private long due = System.nanoTime();
  private volatile boolean closed;

  /** With {@code restores}, the program outlives the recording, and gets its bytecode back. */
  CountWriter(Counting counting, RecordingWriter writer, boolean restores) {
    this.counting = counting;
    this.writer = writer;

    this.restores = restores;
  }

  void observe(Window window, boolean last) throws IOException {
    if (last) {
      close();
    } else {
      counting.observe(window);
    }
    if (last || System.nanoTime() - due >= 0) {
      writer.add(counting.changes());
      due = System.nanoTime() + PERIOD_NANOS;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      counting.stop(restores);
    }
  }
}
