package dev.hotline.agent.sampler;

import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.FormatException;
import dev.hotline.format.SampleSink;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.JfrSamples;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The file of one start of async-profiler. Each sample is either read from it or counted lost. */
final class AsyncBacklog implements Closeable {
  // A chunk takes up to five times its size, if its stacks are deep and have no callers in common.
  private static final int HEAP_PER_BYTE = 6;

  private final JfrFile file;
  private final JfrSamples samples;
  private long taken;
  private long skipped;
  private long unread;

  AsyncBacklog(Path path, JfrSamples samples) throws IOException {
    this.file = new JfrFile(path);
    this.samples = samples;
  }

  long size() throws IOException {
    return file.size();
  }

  /** Whether reading what has been written out would leave the program its share of the heap. */
  boolean fitsHeap() throws IOException {
    return file.unread() <= Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE;
  }

  /**
   * Reads what async-profiler has just written out.
   *
   * @return false if that is too large, or not all there: it ignores a failed write
   */
  boolean drain(AsyncMetrics now, SampleListener listener) throws IOException {
    // It skips the samples that arrive while it writes a chunk out.
    listener.addLost(now.skipped() - skipped);
    unread += now.taken() - taken - (now.skipped() - skipped);
    taken = now.taken();
    skipped = now.skipped();
    boolean whole = false;
    try {
      whole = fitsHeap() && readChunks(listener);
      return whole;
    } catch (FormatException e) {
      return false;
    } finally {
      listener.addLost(whole ? 0 : Math.max(0, unread));
      unread = 0;
    }
  }

  private boolean readChunks(SampleListener listener) throws IOException {
    SampleSink sink =
        (nanos, event, thread, stack, weight, address) -> {
          listener.put(nanos, event, thread, stack, weight, address);
          unread--;
        };
    boolean any = false;
    for (JfrChunk chunk = file.next(); chunk != null; chunk = file.next()) {
      // With clock=monotonic, its ticks are System.nanoTime.
      listener.addLost(samples.read(chunk, chunk.startTicks(), sink));
      any = true;
    }
    return any;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
