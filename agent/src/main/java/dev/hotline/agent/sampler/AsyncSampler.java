package dev.hotline.agent.sampler;

import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Has async-profiler write JFR to a file of ours, and drains that file a chunk at a time. */
final class AsyncSampler implements Sampler {
  // Its store keeps each distinct stack whole, so deeper ones would cost too much.
  private static final int MAX_DEPTH = 2048;
  private static final int MIN_DEPTH = 32;

  // Its store of stacks and its file only ever grow, so it is restarted when one passes its limit.
  private static final long STORE_LIMIT_KB = 48 << 10;
  private static final long FILE_LIMIT_BYTES = 64 << 20;

  private static final String UNWRITTEN =
      "samples were lost on their way through the temporary directory, which may be full; make"
          + " room there, or give another with -Djava.io.tmpdir";
  private static final String TOO_LARGE =
      "samples were lost because their stacks would not fit the heap, and later stacks keep fewer frames; give the program more with -Xmx, or record with a longer --interval";

  private final Commands profiler;
  private final Trigger trigger;
  private final @Nullable SpareProfiler spare;
  private final List<SamplingRequest> requests;
  private final AtomicLong gapNanos = new AtomicLong();
  // The part of it in which the spare took the samples of CPU time.
  private final AtomicLong coveredNanos = new AtomicLong();
  private final List<String> warnings = new ArrayList<>();
  private int depth = MAX_DEPTH;
  private AsyncOutput output;
  // A full heap can end a restart half-way.
  private boolean off;
  private long offSinceNanos;

  /** async-profiler, which answers each command with a text. */
  @FunctionalInterface
  interface Commands {
    String execute(String command) throws IOException;
  }

  /**
   * Starts the profiler. The trigger is that of the first event.
   *
   * @throws IllegalStateException with the reason, if the event is not available
   */
  AsyncSampler(Commands profiler, Trigger trigger, List<SamplingRequest> asked) throws IOException {
    this.profiler = profiler;
    this.trigger = trigger;
    this.spare = trigger.canAim() ? new SpareProfiler(asked.get(0)) : null;
    this.requests = new ArrayList<>(asked);
    this.output = startMost(asked);
    try {
      trigger.start();
    } catch (IllegalStateException e) {
      profiler.execute(AsyncOutput.STOP);
      output.close();
      throw e;
    }
  }

  /** It starts all its events or none, so one that it refuses is found by leaving each out. */
  private AsyncOutput startMost(List<SamplingRequest> asked) throws IOException {
    for (int without = asked.size() - 1; ; without--) {
      try {
        return startOutput();
      } catch (IllegalStateException e) {
        if (without < 0 || asked.size() == 1) {
          throw e;
        }
        requests.clear();
        requests.addAll(without == 0 ? asked.subList(0, 1) : asked);
        if (without > 0) {
          requests.remove(without);
        }
      }
    }
  }

  private AsyncOutput startOutput() throws IOException {
    StringBuilder options = new StringBuilder(options());
    for (SamplingRequest other : requests.subList(1, requests.size())) {
      options.append(',').append(AsyncEngine.optionOf(other));
    }
    return AsyncOutput.start(profiler, options.toString(), requests);
  }

  /** Those of the first event. With two depths, it marks a stack that it has cut. */
  private String options() {
    return trigger.event() + ",jstackdepth=" + (depth + 1) + "/" + depth;
  }

  @Override
  public boolean samples(Event event) {
    return SamplingRequest.eventsOf(requests).contains(event);
  }

  @Override
  public Run facts(Event event) {
    for (SamplingRequest request : requests) {
      if (event.isInBytes() && request.event().event() == event) {
        return new Run().with(Run.Fact.EVENT_COUNT, request.interval());
      }
    }
    return event == Event.CPU ? trigger.facts() : new Run();
  }

  @Override
  public long pollNanos() {
    return requests.get(0).drainNanos();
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
  public long cpuNanos() {
    return trigger.cpuNanos();
  }

  @Override
  public long gapNanos(Event event) {
    return Math.max(0, gapNanos.get() - (event == Event.CPU ? coveredNanos.get() : 0));
  }

  @Override
  public void poll(SampleListener listener) throws IOException {
    if (off) {
      ensureStopped();
      resume(false);
      return;
    }
    if (trigger.review(warnings)) {
      restart(listener);
      return;
    }
    if (stepIn(listener)) {
      output.spareHasCpu();
    }
    try {
      profiler.execute("dump,jfr" + AsyncOutput.QUIET);
    } finally {
      stepOut(listener);
    }
    AsyncMetrics metrics = metrics();
    if (!output.fitsHeap()) {
      depth = Math.max(MIN_DEPTH, depth / 8);
    }
    if (!drain(output, metrics, listener)
        || metrics.storeKilobytes() > STORE_LIMIT_KB
        || output.size() > FILE_LIMIT_BYTES) {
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
    boolean covered = stepIn(listener);
    offSinceNanos = System.nanoTime();
    try (AsyncOutput full = output) {
      off = true;
      if (covered) {
        full.spareHasCpu();
      }
      profiler.execute(AsyncOutput.STOP);
      AsyncMetrics last = metrics();
      try {
        resume(covered);
      } finally {
        drain(full, last, listener);
      }
    } finally {
      stepOut(listener);
    }
  }

  private boolean stepIn(SampleListener listener) {
    return spare != null && spare.stepIn(options(), listener);
  }

  private void stepOut(SampleListener listener) throws IOException {
    if (spare != null) {
      spare.stepOut(listener);
    }
  }

  /** A restart may have failed after the profiler had begun to write a file that nobody reads. */
  private void ensureStopped() throws IOException {
    try {
      profiler.execute(AsyncOutput.STOP);
    } catch (IllegalStateException e) {
      // It had not begun.
    }
  }

  private void resume(boolean covered) throws IOException {
    output = startOutput();
    off = false;
    long gap = System.nanoTime() - offSinceNanos;
    coveredNanos.addAndGet(covered ? gap : 0);
    gapNanos.addAndGet(gap);
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    if (off) {
      gapNanos.addAndGet(System.nanoTime() - offSinceNanos);
      ensureStopped();
      trigger.stop(new ArrayList<>());
      return;
    }
    try (AsyncOutput last = output) {
      try {
        trigger.stop(warnings);
      } finally {
        profiler.execute(AsyncOutput.STOP);
      }
      drain(last, metrics(), listener);
    }
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  private boolean drain(AsyncOutput from, AsyncMetrics metrics, SampleListener listener)
      throws IOException {
    String warning = from.fitsHeap() ? UNWRITTEN : TOO_LARGE;
    boolean whole = from.drain(metrics, listener);
    if (!whole && !warnings.contains(warning)) {
      warnings.add(warning);
    }
    return whole;
  }

  private AsyncMetrics metrics() throws IOException {
    return AsyncMetrics.of(profiler);
  }
}
