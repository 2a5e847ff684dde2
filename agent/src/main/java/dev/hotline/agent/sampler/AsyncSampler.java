package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.Scratch;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Has async-profiler write JFR to a file of ours, and drains that file a chunk at a time. */
final class AsyncSampler implements Sampler {
  // jfropts=31 leaves out its other events, among them the system properties. The size is that
  // of some 35,000 samples without their stacks, so that a chunk fits a block on any number of
  // cores.
  private static final String OPTIONS =
      ",jfr,jfropts=31,features=pcaddr,clock=monotonic,chunksize=512k";

  // Its store keeps each distinct stack whole, so deeper ones would cost too much.
  private static final int MAX_DEPTH = 2048;
  private static final int MIN_DEPTH = 32;

  // Every command sets its log level anew, and its log is the program's stdout.
  private static final String QUIET = ",loglevel=none";
  // A constant, so that it can be said on a full heap.
  private static final String STOP = "stop" + QUIET;

  // Its store of stacks and its file only ever grow, so it is restarted when one passes its limit.
  private static final long STORE_LIMIT_KB = 48 << 10;
  private static final long FILE_LIMIT_BYTES = 64 << 20;

  private static final String UNWRITTEN =
      "samples were lost on their way through the temporary directory, which may be full; make"
          + " room there, or give another with -Djava.io.tmpdir";
  private static final String TOO_LARGE =
      "samples were lost because their stacks would not fit the heap, and later stacks keep fewer frames; give the program more with -Xmx, or record with a longer --interval";

  private final Commands profiler;
  private final Run facts;
  private final Request request;
  private final AtomicLong gapNanos = new AtomicLong();
  private final List<String> warnings = new ArrayList<>();
  private String event;
  private int depth = MAX_DEPTH;
  private @Nullable PerfWatch perf;
  private AsyncBacklog backlog;
  // A full heap can end a restart half-way.
  private boolean off;
  private long offSinceNanos;

  /** async-profiler, which answers each command with a text. */
  @FunctionalInterface
  interface Commands {
    String execute(String command) throws IOException;
  }

  /**
   * Starts the profiler.
   *
   * @param perf null unless the event is one of perf's
   * @throws IllegalStateException with async-profiler's reason, if the event is not available
   */
  AsyncSampler(
      Commands profiler, String event, Run facts, Request request, @Nullable PerfWatch perf)
      throws IOException {
    this.profiler = profiler;
    this.event = event;
    this.facts = facts;
    this.request = request;
    this.perf = perf;
    this.backlog = start();
  }

  /** The event of the ctimer engine. */
  static String cpuTimer(Request request) {
    return "event="
        + (Machine.isMac() ? "itimer" : "ctimer")
        + ",interval="
        + request.intervalNanos();
  }

  /** The file is removed as soon as both sides have it open, so not even a kill leaves it. */
  private AsyncBacklog start() throws IOException {
    try (Scratch scratch = Scratch.open()) {
      Path path = scratch.file("samples.jfr");
      // With two depths, it marks a stack that it has cut.
      String depths = ",jstackdepth=" + (depth + 1) + "/" + depth;
      String signal = request.event().event() == Event.CPU ? AsyncLibrary.signalOption() : "";
      execute("start," + event + signal + OPTIONS + depths + ",file=" + path);
      return new AsyncBacklog(path, request);
    }
  }

  @Override
  public Run facts() {
    return facts;
  }

  @Override
  public long pollNanos() {
    return request.drainNanos();
  }

  @Override
  public boolean writesBatches() {
    return true;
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
    if (off) {
      ensureStopped();
      resume();
      return;
    }
    if (perf != null && perf.isTimeToLeave()) {
      warnings.add(perf.leaving());
      perf = null;
      event = cpuTimer(request);
      restart(listener);
      return;
    }
    execute("dump,jfr");
    AsyncMetrics metrics = metrics();
    if (!backlog.fitsHeap()) {
      depth = Math.max(MIN_DEPTH, depth / 8);
    }
    if (!drain(backlog, metrics, listener)
        || metrics.storeKilobytes() > STORE_LIMIT_KB
        || backlog.size() > FILE_LIMIT_BYTES) {
      restart(listener);
    }
  }

  /** It reads a method's table of lines once for each start. */
  @Override
  public void forgetLines(SampleListener listener) throws IOException {
    if (!off) {
      restart(listener);
    }
  }

  void restart(SampleListener listener) throws IOException {
    offSinceNanos = System.nanoTime();
    try (AsyncBacklog full = backlog) {
      off = true;
      profiler.execute(STOP);
      AsyncMetrics last = metrics();
      try {
        resume();
      } finally {
        drain(full, last, listener);
      }
    }
  }

  /** A restart may have failed after the profiler had begun to write a file that nobody reads. */
  private void ensureStopped() throws IOException {
    try {
      profiler.execute(STOP);
    } catch (IllegalStateException e) {
      // It had not begun.
    }
  }

  private void resume() throws IOException {
    backlog = start();
    off = false;
    gapNanos.addAndGet(System.nanoTime() - offSinceNanos);
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    if (off) {
      gapNanos.addAndGet(System.nanoTime() - offSinceNanos);
      ensureStopped();
      return;
    }
    try (AsyncBacklog last = backlog) {
      try {
        if (perf != null && perf.hasStopped()) {
          warnings.add(PerfWatch.STOPPED);
        }
      } finally {
        profiler.execute(STOP);
      }
      drain(last, metrics(), listener);
    }
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  private boolean drain(AsyncBacklog from, AsyncMetrics metrics, SampleListener listener)
      throws IOException {
    String warning = from.fitsHeap() ? UNWRITTEN : TOO_LARGE;
    boolean whole = from.drain(metrics, listener);
    if (!whole && !warnings.contains(warning)) {
      warnings.add(warning);
    }
    return whole;
  }

  private AsyncMetrics metrics() throws IOException {
    return new AsyncMetrics(execute("metrics"));
  }

  private String execute(String command) throws IOException {
    return profiler.execute(command + QUIET);
  }
}
