package dev.hotline.agent;

import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.Organizer;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.Failures;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Moves samples from a running sampler, through the listener and the organizer, to the journal. */
final class Session {
  static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(4);

  private static final long WRITE_TIMEOUT_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final Sampler sampler;
  private final SampleListener listener;
  private final Journal journal;
  private final Pace pace;
  private final Organizer organizer;

  /** The windows go to {@code sink}, which is the journal or passes them on to it. */
  Session(Sampler sampler, SampleListener listener, Journal journal, WindowSink sink, Pace pace) {
    this.pace = pace;
    this.sampler = sampler;
    this.listener = listener;
    this.journal = journal;
    this.organizer = new Organizer(listener, journal::newWindow, sink, pace.maxAgeNanos());
  }

  /** Samples until the signal or a failure, and returns when the last block is written. */
  void run(StopSignal stop, Consumer<Throwable> failures) {
    Thread organizing = Threads.daemon("organizer", () -> organize(stop, failures));
    Consumer<Throwable> samplerFailures =
        failure -> {
          journal.warn("sampling stopped early (" + Failures.describe(failure) + "); record again");
          failures.accept(failure);
        };
    try {
      organizing.start();
      poll(stop);
    } catch (Throwable e) {
      samplerFailures.accept(e);
    }
    if (!organizing.isAlive()) {
      organizer.close();
    }
    try {
      journal.samplingEnds();
      sampler.stop(listener);
      sampler.warning().ifPresent(journal::warn);
    } catch (Throwable e) {
      samplerFailures.accept(e);
    }
    organizer.stop();
    Threads.join(organizing, WRITE_TIMEOUT_NANOS);
  }

  private void poll(StopSignal stop) throws IOException {
    boolean drains = sampler.pollNanos() >= DRAIN_NANOS;
    long period = drains ? pace.drainNanos(0) : sampler.pollNanos();
    long due = System.nanoTime() + period;
    while (stop.sleepUntil(due)) {
      long began = System.nanoTime();
      sampler.poll(listener);
      if (drains) {
        organizer.flush(); // These samples are old already.
        period = pace.drainNanos(System.nanoTime() - began);
      }
      // Keeps to the beat, yet never catches up with a burst of polls.
      due += Math.max(period, System.nanoTime() - due + period / 2);
    }
  }

  private void organize(StopSignal stop, Consumer<Throwable> failures) {
    try (journal) {
      journal.begin();
      organizer.run();
    } catch (Throwable e) {
      stop.give();
      failures.accept(e);
    } finally {
      organizer.close();
    }
  }
}
