package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.TempDirectory;
import dev.hotline.agent.listener.Batch;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Chunk;
import dev.hotline.format.Event;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.JfrSamples;
import dev.hotline.util.OwnMap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The file of one start of async-profiler. Each sample is either read from it or counted lost. */
final class AsyncOutput implements Closeable {
  // Every command sets its log level anew, and its log is the program's stdout.
  static final String QUIET = ",loglevel=none";
  // A constant, so that it can be said on a full heap.
  static final String STOP = "stop" + QUIET;

  // jfropts=31 leaves out its other events, among them the system properties. The size is that
  // of some 35,000 samples without their stacks, so that a chunk fits a block on any number of
  // cores.
  private static final String OPTIONS =
      ",jfr,jfropts=31,features=pcaddr,clock=monotonic,chunksize=512k" + QUIET;

  // A chunk is on the heap once as it is, and twice packed, which may save nothing.
  private static final int HEAP_PER_BYTE = 4;

  private final JfrFile file;
  private final List<JfrSamples> samples = new ArrayList<>();
  private final Map<Event, Long> intervals = new OwnMap<>();
  // The samples of each event so far, by which it shares out those that it knows only a sum of.
  private final long[] seen;
  private boolean spareHasCpu;
  private long taken;
  private long skipped;
  private long unread;

  private AsyncOutput(Path path, List<SamplingRequest> requests) throws IOException {
    for (SamplingRequest request : requests) {
      samples.add(new JfrSamples(request.event().event()));
      intervals.put(request.event().event(), request.interval());
    }
    this.seen = new long[requests.size()];
    this.file = new JfrFile(path);
  }

  /** The file is removed as soon as both sides have it open, so not even a kill leaves it. */
  static AsyncOutput start(
      AsyncSampler.Commands profiler, String options, List<SamplingRequest> requests)
      throws IOException {
    try (TempDirectory temporary = TempDirectory.open()) {
      Path path = temporary.file("samples.jfr");
      profiler.execute("start," + options + OPTIONS + ",file=" + path);
      try {
        return new AsyncOutput(path, requests);
      } catch (IOException | OutOfMemoryError e) {
        profiler.execute(STOP);
        throw e;
      }
    }
  }

  /** Says that the samples which it skips until the next drain are of its other events. */
  void spareHasCpu() {
    spareHasCpu = true;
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
    long newlySkipped = now.skipped() - skipped;
    unread += now.taken() - taken - newlySkipped;
    taken = now.taken();
    skipped = now.skipped();
    boolean whole = false;
    try {
      whole = fitsHeap() && readChunks(listener);
      return whole;
    } catch (IOException e) {
      return false;
    } finally {
      lose(newlySkipped, spareHasCpu && seen.length > 1 ? 1 : 0, listener);
      lose(whole ? 0 : Math.max(0, unread), 0, listener);
      spareHasCpu = false;
      unread = 0;
    }
  }

  /** Shares lost samples out among the events from {@code first} on. */
  private void lose(long lost, int first, SampleListener listener) {
    long all = 0;
    for (int i = first; i < seen.length; i++) {
      all += seen[i];
    }
    long left = lost;
    for (int i = seen.length - 1; i > first && all > 0; i--) {
      long share = (long) ((double) lost * (double) seen[i] / (double) all);
      listener.addLost(samples.get(i).event(), share);
      left -= share;
    }
    listener.addLost(samples.get(all > 0 ? first : 0).event(), left);
  }

  private boolean readChunks(SampleListener listener) throws IOException {
    boolean any = false;
    for (JfrChunk chunk = file.next(); chunk != null; chunk = file.next()) {
      List<byte[]> parts = pack(chunk.bytes());
      if (!Chunk.fits(parts)) {
        return false;
      }
      long before = unread;
      for (int i = 0; i < seen.length; i++) {
        seen[i] += skim(samples.get(i), chunk, listener);
      }
      listener.end(
          new Batch(
              intervals,
              chunk.startTicks(),
              before - unread,
              chunk.unplaced(),
              chunk.classNames(),
              parts));
      any = true;
    }
    return any;
  }

  /** Returns the number of samples. */
  private long skim(JfrSamples ofEvent, JfrChunk chunk, SampleListener listener)
      throws IOException {
    long before = unread;
    // With clock=monotonic, its ticks are System.nanoTime.
    long missed =
        ofEvent.skim(
            chunk,
            chunk.startTicks(),
            (nanos, event, thread, stack, weight, address) -> {
              listener.putTop(nanos, event, thread, stack, weight, address);
              unread--;
            });
    listener.addLost(ofEvent.event(), missed);
    return before - unread;
  }

  /** In parts, since the collector waits while the library reads an array. */
  private static List<byte[]> pack(byte[] chunk) {
    List<byte[]> parts = new ArrayList<>();
    boolean packs = Jvmti.isLoaded();
    for (int from = 0; from < chunk.length; from += Chunk.PART_BYTES) {
      int to = Math.min(chunk.length, from + Chunk.PART_BYTES);
      byte[] packed = packs ? Jvmti.packBytes(chunk, from, to) : null;
      parts.add(packed == null ? Chunk.plainPart(chunk, from, to) : packed);
    }
    return parts;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
