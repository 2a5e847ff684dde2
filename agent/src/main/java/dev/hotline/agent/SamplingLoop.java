package dev.hotline.agent;

import dev.hotline.agent.host.Heap;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.Organizer;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Moves samples from a running sampler, through the listener and the organizer, to the writer. */
final class SamplingLoop {
  private static final long WRITE_TIMEOUT_NANOS = TimeUnit.MINUTES.toNanos(1);
  // Each try on a full heap costs the program a full collection.
  private static final long STARVED_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  // An engine's own memory grows while it is not drained.
  private static final int MOST_POSTPONED = 15;
  private static final int TRIES_AT_END = 3;

  private final Sampler sampler;
  private final boolean drains;
  private final SampleListener listener;
  private final RecordingWriter writer;
  private final DrainPace pace;
  private final LongSupplier redefinitions;
  private final Organizer organizer;
  private final Heap heap = new Heap();
  private Runnable beforeHandover = () -> {};
  private volatile boolean ending;
  private int postponed;
  private boolean early = true;
  private boolean drained;
  private boolean stopped;
  private long ownChanges;
  private long changesSeen;

  /**
   * Samples nothing yet.
   *
   * @param sink takes the windows; it is the writer or passes them on to it
   * @param redefinitions changes whenever a class does
   */
  SamplingLoop(
      Sampler sampler,
      SampleListener listener,
      RecordingWriter writer,
      WindowSink sink,
      DrainPace pace,
      LongSupplier redefinitions) {
    this.redefinitions = redefinitions;
    this.pace = pace;
    this.sampler = sampler;
    this.drains = sampler.pollNanos() >= DrainPace.DRAIN_NANOS;
    this.listener = listener;
    this.writer = writer;
    this.organizer = new Organizer(listener, writer::newWindow, sink, pace.maxAgeNanos());
    Threads.park(0); // Links what has to work on a full heap.
  }

  /** Has this run whenever all samples so far are about to go to the writer. */
  void beforeHandover(Runnable action) {
    beforeHandover = action;
  }

  /** Samples until the signal or a failure, and returns when the last block is written. */
  void run(StopSignal stop, Consumer<Throwable> failures) {
    Thread organizing = Threads.daemon("organizer", () -> organize(stop, failures));
    Consumer<Throwable> samplerFailures =
        failure -> {
          writer.warn("sampling stopped early (" + Failures.describe(failure) + "); record again");
          failures.accept(failure);
        };
    try {
      organizing.start();
      sampler.begin(listener);
      poll(stop);
    } catch (Throwable e) {
      samplerFailures.accept(e);
    }
    if (!organizing.isAlive()) {
      organizer.close();
    }
    try {
      stopSampler();
    } catch (OutOfMemoryError e) {
      writer.starve();
    } catch (Throwable e) {
      samplerFailures.accept(e);
    }
    ending = true;
    organizer.stop();
    Threads.join(organizing, WRITE_TIMEOUT_NANOS);
  }

  /**
   * For one who is about to change classes. The engine reads the lines of the samples so far while
   * they still fit.
   */
  synchronized void drainNow() {
    try {
      if (drains && !stopped) {
        drain();
      }
    } catch (OutOfMemoryError e) {
      writer.starve();
    } catch (IOException | IllegalStateException e) {
      writer.warn(
          "a batch of samples could not be read ("
              + Failures.describe(e)
              + "); record again to have them all");
    }
  }

  /** For one who has just changed classes. Otherwise the next drain would notice, at best. */
  synchronized void classesChanged() {
    ownChanges++;
    drainNow();
  }

  private synchronized void stopSampler() throws IOException {
    stopped = true;
    try {
      writer.samplingEnds();
      beforeHandover.run();
    } finally {
      sampler.stop(listener);
    }
    passOnWarnings();
  }

  private void poll(StopSignal stop) throws IOException {
    long period =
        drains ? Math.min(pace.drainNanos(0), DrainPace.FIRST_BATCH_NANOS) : sampler.pollNanos();
    long due = System.nanoTime() + period;
    while (stop.restUntil(due)) {
      try {
        period = drains ? drainAtPace() : sample();
      } catch (OutOfMemoryError e) {
        writer.starve();
        period = drains ? DrainPace.DRAIN_NANOS : STARVED_NANOS;
      }
      // Keeps to the beat, yet never catches up with a burst of polls.
      due += Math.max(period, System.nanoTime() - due + period / 2);
    }
  }

  /** Returns the time until the next poll. */
  private long sample() throws IOException {
    sampler.poll(listener);
    if (early && System.nanoTime() - writer.startNanos() >= DrainPace.FIRST_BATCH_NANOS) {
      early = false;
      organizer.flush();
    }
    return sampler.pollNanos();
  }

  /** The same for an engine that keeps its samples. */
  private long drainAtPace() throws IOException {
    long began = System.nanoTime();
    return drain() ? pace.drainNanos(System.nanoTime() - began) : DrainPace.DRAIN_NANOS;
  }

  /** Returns false if the samples wait in the engine for room on the heap. */
  private synchronized boolean drain() throws IOException {
    if (!heap.hasRoom() && postponed++ < MOST_POSTPONED) {
      return false;
    }
    postponed = 0;
    long changes = redefinitions.getAsLong() + ownChanges;
    beforeHandover.run();
    sampler.poll(listener);
    if (drained && changes != changesSeen) {
      sampler.forgetLines(listener);
    }
    drained = true;
    changesSeen = changes;
    passOnWarnings();
    organizer.flush(); // These samples are old already.
    return true;
  }

  private void passOnWarnings() {
    for (String warning : sampler.warnings()) {
      writer.warn(warning);
    }
  }

  private void organize(StopSignal stop, Consumer<Throwable> failures) {
    try (writer) {
      organizeThroughFullHeaps();
    } catch (Throwable e) {
      stop.give();
      failures.accept(e);
    } finally {
      organizer.close();
    }
  }

  /** The program may catch its own error and go on. The writer counts a window that is dropped. */
  private void organizeThroughFullHeaps() throws IOException {
    int tries = TRIES_AT_END;
    while (true) {
      try {
        writer.begin();
        organizer.run();
        return;
      } catch (OutOfMemoryError e) {
        if (ending && --tries == 0) {
          throw e;
        }
        Threads.park(ending ? 0 : STARVED_NANOS);
      }
    }
  }
}
