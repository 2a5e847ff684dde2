package dev.hotline.agent.sampler;

import java.io.IOException;

/** async-profiler's answer to {@code metrics}. Its counts begin anew with each start. */
final class AsyncMetrics {
  private final long taken;
  private final long skipped;
  private final long storeKilobytes;

  AsyncMetrics(String answer) throws IOException {
    String lines = "\n" + answer + "\n";
    this.taken = value(lines, "samples_total");
    this.skipped = value(lines, "samples_skipped_total");
    this.storeKilobytes = value(lines, "mem_calltracestorage_kb");
  }

  static AsyncMetrics of(AsyncSampler.Commands profiler) throws IOException {
    return new AsyncMetrics(profiler.execute("metrics" + AsyncOutput.QUIET));
  }

  /** The skipped ones are among them. */
  long taken() {
    return taken;
  }

  long skipped() {
    return skipped;
  }

  long storeKilobytes() {
    return storeKilobytes;
  }

  private static long value(String lines, String name) throws IOException {
    int line = lines.indexOf("\n" + name + " ");
    if (line < 0) {
      throw new IOException("async-profiler has no metric " + name);
    }
    int start = line + name.length() + 2;
    return Long.parseLong(lines.substring(start, lines.indexOf('\n', start)));
  }
}
