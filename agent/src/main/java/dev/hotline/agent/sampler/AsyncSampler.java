package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Scratch;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Run;
import dev.hotline.jfr.JfrChunk;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.JfrSamples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import one.profiler.AsyncProfiler;

/** Has async-profiler write JFR to a file of ours, and drains that file a chunk at a time. */
final class AsyncSampler implements Sampler {
  // jfropts=31 leaves out its other events, among them the system properties.
  private static final String OPTIONS = ",jfr,jfropts=31,features=pcaddr,clock=monotonic";

  // Its store of stacks and its file only ever grow, so it is restarted when one passes its limit.
  private static final long STORE_LIMIT_KB = 48 << 10;
  private static final long FILE_LIMIT_BYTES = 64 << 20;

  private final AsyncProfiler profiler;
  private final String event;
  private final Run facts;
  private final JfrSamples samples;
  private final long pollNanos;
  private final BooleanSupplier gaveUp;
  private final AtomicLong gapNanos = new AtomicLong();
  private JfrFile file;
  private long skipped;
  private boolean stoppedEarly;

  /**
   * Starts the profiler.
   *
   * @param gaveUp tells whether it has closed its events, as it does when descriptors run out
   * @throws IllegalStateException with async-profiler's reason, if the event is not available
   */
  AsyncSampler(
      AsyncProfiler profiler, String event, Run facts, Request request, BooleanSupplier gaveUp)
      throws IOException {
    this.profiler = profiler;
    this.event = event;
    this.facts = facts;
    this.samples = new JfrSamples(request.event().event());
    this.pollNanos = request.drainNanos();
    this.gaveUp = gaveUp;
    this.file = start();
  }

  /** The file is removed as soon as both sides have it open, so not even a kill leaves it. */
  private JfrFile start() throws IOException {
    try (Scratch scratch = Scratch.open()) {
      Path path = scratch.file("samples.jfr");
      execute("start," + event + OPTIONS + ",file=" + path);
      skipped = 0;
      return new JfrFile(path);
    }
  }

  @Override
  public Run facts() {
    return facts;
  }

  @Override
  public long pollNanos() {
    return pollNanos;
  }

  /** It sets DebugNonSafepoints when it is loaded, unless the user has. */
  @Override
  public boolean keepsDebugRecords() {
    return true;
  }

  @Override
  public long gapNanos() {
    return gapNanos.get();
  }

  @Override
  public void poll(SampleListener listener) throws IOException {
    if (metric("mem_calltracestorage_kb") > STORE_LIMIT_KB || file.size() > FILE_LIMIT_BYTES) {
      restart(listener);
    } else {
      execute("dump,jfr");
      countSkipped(listener);
      drain(file, listener);
    }
  }

  void restart(SampleListener listener) throws IOException {
    long stopped = System.nanoTime();
    try (JfrFile full = file) {
      halt(listener);
      file = start();
      gapNanos.addAndGet(System.nanoTime() - stopped);
      drain(full, listener);
    }
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    try (JfrFile last = file) {
      halt(listener);
      drain(last, listener);
    }
  }

  @Override
  public Optional<String> warning() {
    return stoppedEarly
        ? Optional.of(
            "sampling stopped early, when the threads used up the file descriptors; raise"
                + " 'ulimit -n', or use the engine ctimer")
        : Optional.empty();
  }

  private void halt(SampleListener listener) throws IOException {
    stoppedEarly |= gaveUp.getAsBoolean();
    execute("stop");
    countSkipped(listener);
  }

  private void drain(JfrFile from, SampleListener listener) throws IOException {
    for (JfrChunk chunk = from.next(); chunk != null; chunk = from.next()) {
      // With clock=monotonic, its ticks are System.nanoTime.
      listener.addLost(samples.read(chunk, chunk.startTicks(), listener::put));
    }
  }

  /** It skips the samples that arrive while it writes a chunk out. */
  private void countSkipped(SampleListener listener) throws IOException {
    long total = metric("samples_skipped_total");
    listener.addLost(total - skipped);
    skipped = total;
  }

  private long metric(String name) throws IOException {
    for (String line : execute("metrics").split("\n")) {
      if (line.startsWith(name + " ")) {
        return Long.parseLong(line.substring(name.length() + 1));
      }
    }
    throw new IOException("async-profiler has no metric " + name);
  }

  /** Every command sets its log level anew, and its log is the program's stdout. */
  private String execute(String command) throws IOException {
    return profiler.execute(command + ",loglevel=none");
  }
}
