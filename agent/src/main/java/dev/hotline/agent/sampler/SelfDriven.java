package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Polls a sampler on a thread of its own, so that it keeps its beat while others are drained. */
final class SelfDriven implements Sampler {
  // Each try on a full heap costs the program a full collection.
  private static final long STARVED_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long STOP_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Sampler sampler;
  private @Nullable Thread thread;
  private volatile boolean stopping;
  private volatile @Nullable Throwable failure;

  SelfDriven(Sampler sampler) {
    this.sampler = sampler;
  }

  @Override
  public void begin(SampleListener listener) {
    sampler.begin(listener);
    thread = Threads.daemon("poller", () -> drive(listener));
    thread.start();
  }

  private void drive(SampleListener listener) {
    long due = System.nanoTime() + sampler.pollNanos();
    while (!stopping && failure == null) {
      long left = due - System.nanoTime();
      if (left > 0) {
        Threads.park(left);
      } else {
        long period = pollOnce(listener);
        // Keeps to the beat, yet never catches up with a burst of polls.
        due += Math.max(period, System.nanoTime() - due + period / 2);
      }
    }
  }

  /** Returns the time until the next poll. */
  private synchronized long pollOnce(SampleListener listener) {
    try {
      sampler.poll(listener);
      return sampler.pollNanos();
    } catch (OutOfMemoryError e) {
      return STARVED_NANOS;
    } catch (Throwable e) {
      failure = e;
      return 0;
    }
  }

  @Override
  public Run facts(Event event) {
    return sampler.facts(event);
  }

  @Override
  public long pollNanos() {
    return Long.MAX_VALUE;
  }

  @Override
  public void poll(SampleListener listener) {}

  @Override
  public synchronized void forgetLines(SampleListener listener) throws IOException {
    sampler.forgetLines(listener);
  }

  @Override
  public boolean stopsFirst() {
    return sampler.stopsFirst();
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    stopping = true;
    if (thread != null) {
      LockSupport.unpark(thread);
      Threads.join(thread, STOP_TIMEOUT_NANOS);
    }
    sampler.stop(listener);
  }

  @Override
  public synchronized List<String> warnings() {
    List<String> all = new ArrayList<>(sampler.warnings());
    Throwable cause = failure;
    if (cause != null) {
      all.add("one of the engines stopped early (" + Failures.describe(cause) + "); record again");
    }
    return all;
  }

  @Override
  public long gapNanos(Event event) {
    return sampler.gapNanos(event);
  }
}
