package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.code.Grain;
import dev.hotline.agent.counters.Counting;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.Threads;
import dev.hotline.agent.hot.Recompiler;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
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
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One recording, from its engine's start to its last block. Its failure stops only itself. */
final class Recorder {
  private static final int SAMPLE_SIZE = 8192;
  // Before the first samples are read, which is when the agent's code gets hot.
  private static final long RESTRAINT_NANOS = Session.FIRST_BATCH_NANOS * 3 / 4;
  private static final long STOP_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

  // The samplers are the process's own, so there can be only one recording in it.
  private static final AtomicBoolean CLAIMED = new AtomicBoolean();

  private final AgentOptions options;
  private final Arrival arrival;
  private final Instrumentation instrumentation;
  private final Consumer<String> messages;
  private final Path output;
  private final Machine machine = new Machine(Path.of("/"));
  private final Run jvm = Jvm.facts();
  private final StopSignal stop = new StopSignal();
  private final Semaphore started = new Semaphore(0);
  private final AtomicBoolean startReported = new AtomicBoolean();
  private volatile @Nullable Throwable startFailure;
  private final AtomicBoolean failed = new AtomicBoolean();

  // Engines start threads in their caller's group, where a program would count them as its own.
  private final Thread driver = Threads.daemon("sampler", this::drive);

  private Run conditions = new Run();

  Recorder(
      AgentOptions options,
      Arrival arrival,
      Instrumentation instrumentation,
      Consumer<String> messages) {
    this.arrival = arrival;
    this.options = options;
    this.instrumentation = instrumentation;
    this.messages = messages;
    this.output = options.output(jvm.number(Fact.PID));
  }

  /** Returns false if this JVM is being recorded already. */
  static boolean claimProcess() {
    return CLAIMED.compareAndSet(false, true);
  }

  static void releaseProcess() {
    CLAIMED.set(false);
  }

  /**
   * Starts to record, and unless there is a delay, returns when an engine is running.
   *
   * @throws IOException with the cause and the remedy, if the output or the engine will not do
   */
  void start() throws IOException {
    if (!appends()) {
      ProfileFile.checkReplaceable(output);
    } else if (!Files.isWritable(output)) {
      // Some process that outlived its run passed the option on, and the user waits for nothing.
      throw new IllegalStateException(output + " is gone or not writable");
    }
    conditions = Conditions.establish(options, instrumentation);
    driver.start();
    started.acquireUninterruptibly();
    Throwable failure = startFailure;
    if (failure instanceof IOException) {
      throw (IOException) failure;
    } else if (failure != null) {
      throw new IllegalStateException(Failures.describe(failure), failure);
    }
  }

  /** Ends the recording, and returns when the profile is whole. */
  void stop() {
    stop.give();
    if (!Threads.join(driver, STOP_TIMEOUT_NANOS)) {
      messages.accept("gave up waiting for " + output + ", which lacks its last seconds");
    }
  }

  boolean isRunning() {
    return driver.isAlive();
  }

  /** Keeps a failure of ours, even an error, from the application's uncaught exception handler. */
  private void drive() {
    // Opened before any delay, so that what is compiled meanwhile has its debug records and its
    // decisions.
    try (CodeCapture code = new CodeCapture(instrumentation, !options.has(RecordOption.NO_CODE));
        JitRecorder jit = options.has(RecordOption.INLINING) ? new JitRecorder(arrival) : null) {
      if (options.delayNanos() == 0 || outlastsDelay()) {
        record(code, jit);
      } else {
        say("the program ended within the delay, so nothing was recorded; give a shorter delay");
      }
    } catch (Throwable e) {
      if (!reportStart(e)) {
        fail(e);
      }
    }
  }

  /** Lets {@link #start} return or fail, unless it has. */
  private boolean reportStart(@Nullable Throwable failure) {
    boolean first = !startReported.getAndSet(true);
    if (first) {
      startFailure = failure;
      started.release();
    }
    return first;
  }

  private boolean outlastsDelay() {
    reportStart(null);
    return stop.sleepUntil(System.nanoTime() + options.delayNanos());
  }

  private void record(CodeCapture code, @Nullable JitRecorder jit) throws IOException {
    Counting counting =
        options.counts()
            ? new Counting(instrumentation, options.countPatterns(), options.intervalNanos())
            : null;
    JitRestraint.applyAfter(
        arrival == Arrival.AT_START ? RESTRAINT_NANOS : 0, stop, instrumentation);
    SampleListener listener = new SampleListener(SAMPLE_SIZE);
    Ladder.Started engine =
        new Ladder(machine).start(options.request(Session.DRAIN_NANOS), options.engine());
    Run facts =
        jvm.with(conditions)
            .with(engine.facts())
            .with(Fact.CPU, machine.cpuModel())
            .with(Fact.COUNTED, options.counted());
    Grain grain =
        code.grain(
            arrival != Arrival.AT_START,
            options.delayNanos() > 0,
            engine.sampler().keepsDebugRecords());
    Journal journal = openJournal(facts, code, grain, listener, engine.sampler());
    if (arrival == Arrival.AT_START) {
      Pace pace =
          counting != null && options.countPatterns().isEmpty() ? Pace.BRISK : Pace.LEISURELY;
      run(
          sink -> new Session(engine.sampler(), listener, journal, sink, pace),
          journal,
          withDecisions(journal, jit, journal),
          counting);
    } else {
      try (WarmUp warmUp = new WarmUp(journal, recompiler(grain, journal, facts))) {
        run(
            sink -> new Session(engine.sampler(), listener, journal, sink, warmUp),
            journal,
            withDecisions(warmUp, jit, journal),
            counting);
      }
    }
    // It also rescues a profile that was removed, whether or not the recording has failed since.
    String summary = journal.summary(output);
    if (!failed.get()) {
      say(summary);
    }
  }

  /** Stops the sampler if it fails, since nothing else would. */
  private Journal openJournal(
      Run facts, CodeCapture code, Grain grain, SampleListener listener, Sampler sampler)
      throws IOException {
    ProfileWriter out = null;
    try {
      out = openOutput();
      Journal journal = new Journal(out, facts, code, grain, listener, sampler);
      if (!appends()) {
        journal.hold(output);
      }
      return journal;
    } catch (IOException | RuntimeException e) {
      sampler.stop(listener);
      if (out != null) {
        out.close();
      }
      throw e;
    }
  }

  private static WindowSink withDecisions(
      WindowSink sink, @Nullable JitRecorder jit, Journal journal) {
    return jit == null ? sink : jit.before(sink, journal);
  }

  /** Lets the program go on once its classes are being counted, and samples until the end. */
  private void run(
      Function<WindowSink, Session> sessions,
      Journal journal,
      WindowSink sink,
      @Nullable Counting counting) {
    boolean attached = arrival != Arrival.AT_START;
    try (CountWriter counts =
        counting == null ? null : new CountWriter(counting, journal, sink, attached)) {
      if (counting != null) {
        counting.start(journal.startNanos(), attached || options.delayNanos() > 0);
      }
      // Before the program runs, which may fill the heap at once.
      Session session = sessions.apply(counts == null ? sink : counts);
      reportStart(null);
      session.run(stop, this::fail);
    }
  }

  private @Nullable Recompiler recompiler(Grain grain, Journal journal, Run facts) {
    return arrival == Arrival.RECOMPILING
        ? new Recompiler(
            instrumentation,
            grain,
            journal.startNanos(),
            facts.number(Fact.INTERVAL_NANOS),
            journal::warn)
        : null;
  }

  /** An earlier profile is moved aside only now, when an engine is running. */
  private ProfileWriter openOutput() throws IOException {
    if (!appends()) {
      ProfileFile.create(output);
    }
    // Process ids repeat between containers, and the clock does not repeat within one machine.
    return new ProfileWriter(output, jvm.number(Fact.PID) << 42 ^ System.nanoTime());
  }

  private boolean appends() {
    return options.has(RecordOption.APPEND);
  }

  private void say(String message) {
    if (!appends()) {
      messages.accept(message);
    }
  }

  private void fail(Throwable cause) {
    if (failed.compareAndSet(false, true)) {
      messages.accept(
          (arrival == Arrival.AT_START ? "recording to " + output : "the recording")
              + " stopped: "
              + Failures.describe(cause)
              + "; the program runs on");
    }
  }
}
