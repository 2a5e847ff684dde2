package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.listener.Organizer;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.sampler.Ladder;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.Failures;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One recording, from its engine's start to its last block. Its failure stops only itself. */
final class Recorder {
  private static final int SAMPLE_SIZE = 8192;
  private static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(4);
  private static final long MAX_AGE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long STOP_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final AgentOptions options;
  private final Instrumentation instrumentation;
  private final Consumer<String> messages;
  private final Path output;
  private final Machine machine = new Machine(Path.of("/"));
  private final Run jvm = Jvm.facts();
  private final SampleListener listener = new SampleListener(SAMPLE_SIZE);
  private final AtomicBoolean failed = new AtomicBoolean();
  private volatile @Nullable Thread driver;
  private volatile boolean stopAsked;

  private Recorder(
      AgentOptions options, Instrumentation instrumentation, Consumer<String> messages) {
    this.options = options;
    this.instrumentation = instrumentation;
    this.messages = messages;
    this.output = options.output(jvm.number(Fact.PID));
  }

  /**
   * Starts to record. An earlier profile is moved aside only once an engine is running.
   *
   * @throws IOException with the cause and the remedy, if the output or the engine will not do
   */
  static Recorder start(
      AgentOptions options, Instrumentation instrumentation, Consumer<String> messages)
      throws IOException {
    Recorder recorder = new Recorder(options, instrumentation, messages);
    recorder.begin();
    return recorder;
  }

  private void begin() throws IOException {
    if (!options.has(RecordOption.APPEND)) {
      ProfileFile.checkReplaceable(output);
    } else if (!Files.isWritable(output)) {
      // Some process that outlived its run passed the option on, and the user waits for nothing.
      throw new IllegalStateException(output + " is gone or not writable");
    }
    Session now = options.delayNanos() == 0 ? open() : null;
    Thread thread = Threads.daemon("sampler", () -> guard(() -> drive(now)));
    driver = thread;
    thread.start();
  }

  private Session open() throws IOException {
    CodeCapture code = new CodeCapture(instrumentation, !options.has(RecordOption.NO_CODE));
    Ladder.Started started =
        new Ladder(machine).start(options.request(DRAIN_NANOS), options.engine());
    try {
      if (!options.has(RecordOption.APPEND)) {
        ProfileFile.create(output);
      }
      // Process ids repeat between containers, and the clock does not repeat within one machine.
      long id = jvm.number(Fact.PID) << 42 ^ System.nanoTime();
      Journal journal =
          new Journal(new ProfileWriter(output, id), code, listener, started.sampler());
      return new Session(started, journal);
    } catch (IOException | RuntimeException e) {
      started.sampler().stop(new SampleListener(SAMPLE_SIZE));
      throw e;
    }
  }

  private void drive(@Nullable Session opened) throws IOException {
    if (opened == null && !sleepUntil(System.nanoTime() + options.delayNanos())) {
      say("the program ended within the delay, so nothing was recorded; give a shorter delay");
      return;
    }
    Session session = opened == null ? open() : opened;
    Journal journal = session.journal;
    Sampler sampler = session.started.sampler();
    Run facts = jvm.with(session.started.facts());
    Organizer organizer = new Organizer(listener, journal::newWindow, journal, MAX_AGE_NANOS);
    Thread organizing =
        Threads.daemon("organizer", () -> guard(() -> organize(organizer, journal, facts)));
    try {
      organizing.start();
      pump(sampler, organizer);
    } finally {
      try {
        journal.samplingEnds();
        sampler.stop(listener);
      } finally {
        organizer.stop();
        Threads.join(organizing, STOP_TIMEOUT_NANOS);
      }
    }
    if (!failed.get()) {
      say(journal.summary(output, facts));
    }
  }

  private void organize(Organizer organizer, Journal journal, Run facts) throws IOException {
    try (journal) {
      journal.begin(facts.with(Fact.JVM_FLAGS, Jvm.flags()).with(Fact.CPU, machine.cpuModel()));
      organizer.run();
    } finally {
      organizer.close();
    }
  }

  private void pump(Sampler sampler, Organizer organizer) throws IOException {
    long flushed = System.nanoTime();
    for (long due = flushed + sampler.pollNanos(); sleepUntil(due); ) {
      sampler.poll(listener);
      long now = System.nanoTime();
      if (sampler.pollNanos() >= DRAIN_NANOS || now - flushed >= DRAIN_NANOS) {
        organizer.flush();
        flushed = now;
      }
      due = Math.max(due - now + sampler.pollNanos(), sampler.pollNanos() / 2) + now;
    }
  }

  /** Returns false if the recording is to stop instead. */
  private boolean sleepUntil(long due) {
    for (long left = due - System.nanoTime();
        left > 0 && !stopAsked;
        left = due - System.nanoTime()) {
      Threads.park(left);
    }
    return !stopAsked;
  }

  /** Ends the recording, and returns when the profile is whole. */
  void stop() {
    askToStop();
    Thread thread = driver;
    if (thread != null && !Threads.join(thread, STOP_TIMEOUT_NANOS)) {
      messages.accept("gave up waiting for " + output + ", which lacks its last seconds");
    }
  }

  private void askToStop() {
    stopAsked = true;
    LockSupport.unpark(driver);
  }

  private void say(String message) {
    if (!options.has(RecordOption.APPEND)) {
      messages.accept(message);
    }
  }

  /** Keeps a failure of ours, even an error, from the application's uncaught exception handler. */
  private void guard(Work work) {
    try {
      work.run();
    } catch (Throwable e) {
      askToStop();
      if (failed.compareAndSet(false, true)) {
        messages.accept(
            "recording to "
                + output
                + " stopped: "
                + Failures.describe(e)
                + "; the program runs on");
      }
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static final class Session {
    private final Ladder.Started started;
    private final Journal journal;

    Session(Ladder.Started started, Journal journal) {
      this.started = started;
      this.journal = journal;
    }
  }
}
