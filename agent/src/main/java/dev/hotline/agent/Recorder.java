package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.counters.CallCounter;
import dev.hotline.agent.counters.CounterManager;
import dev.hotline.agent.counters.OperationMethod;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.ClassArchive;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Texts;
import dev.hotline.agent.host.Threads;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts and stops one recording, on a thread of its own. Its failure stops only itself. */
final class Recorder {
  private static final long STOP_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

  // Every release has this name for it.
  private static final String DRIVER = "sampler";

  private final AgentOptions options;
  private final StartMode mode;
  private final ClassAccess access;
  private final Consumer<String> messages;
  private final Path output;

  private final StopSignal stop = new StopSignal();
  private final Semaphore started = new Semaphore(0);
  private final AtomicBoolean startReported = new AtomicBoolean();
  private volatile @Nullable Throwable startFailure;
  private final AtomicBoolean failed = new AtomicBoolean();

  // Engines start threads in their caller's group, where a program would count them as its own.
  private final Thread driver = Threads.daemon(DRIVER, this::drive);

  private Run facts = Jvm.facts();

  Recorder(AgentOptions options, StartMode mode, ClassAccess access, Consumer<String> messages) {
    this.mode = mode;
    this.options = options;
    this.access = access;
    this.messages = messages;
    this.output = options.output(facts.number(Fact.PID));
  }

  /**
   * Whether this JVM is being recorded already, which may be by another build in another class
   * loader. The samplers are the process's own, so there can be only one recording in it.
   */
  static boolean isProcessTaken() {
    for (Thread thread : Threads.all()) {
      if (thread.getName().equals(ThreadRole.AGENT_PREFIX + DRIVER)) {
        return true;
      }
    }
    return false;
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
    establishConditions();
    driver.start();
    started.acquireUninterruptibly();
    Throwable failure = startFailure;
    if (failure instanceof IOException) {
      throw (IOException) failure;
    } else if (failure != null) {
      throw new IllegalStateException(Failures.describe(failure), failure);
    }
  }

  /** Notes what makes this recording comparable with others: its run, its work and its pins. */
  private void establishConditions() throws IOException {
    if (options.has(RecordOption.RUN)) {
      List<String> run = Texts.split(options.value(RecordOption.RUN), ':');
      facts = facts.with(Fact.SERIES, run.get(0)).with(Fact.REPEAT, run.get(1));
    }
    if (options.has(RecordOption.OPERATIONS)) {
      facts = facts.with(Fact.OPERATIONS, options.value(RecordOption.OPERATIONS));
    }
    if (options.has(RecordOption.PIN)) {
      Path file = options.pins(facts.number(Fact.PID));
      if (appends() && !Files.exists(file)) {
        throw new IllegalStateException(file + " is gone"); // As with the output.
      }
      facts = facts.with(Fact.DIRECTIVES, PinLoader.apply(file, access.instrumentation()));
    }
  }

  /** Ends the recording, and returns when the profile is whole. */
  void stop() {
    stop.give();
    if (!Threads.join(driver, STOP_TIMEOUT_NANOS)) {
      messages.accept("gave up waiting for " + output + ", which lacks its last seconds");
    }
    if (mode == StartMode.AT_START) {
      ClassArchive.linkLateClasses(access);
    }
  }

  /**
   * For when the program's shutdown hooks start.
   *
   * @param outlastsThem whether {@link #stop} will be called after them
   */
  void shutDown(boolean outlastsThem) {
    if (outlastsThem) {
      stop.foretell();
    } else {
      stop();
    }
  }

  boolean isRunning() {
    return driver.isAlive();
  }

  /** Keeps a failure of ours, even an error, from the application's uncaught exception handler. */
  private void drive() {
    // Opened before any delay, so that what is compiled meanwhile has its debug records and its
    // decisions.
    try (CodeCapture code =
            new CodeCapture(
                access, mode != StartMode.AT_START, !options.has(RecordOption.NO_CODE));
        JitRecorder jit = options.has(RecordOption.INLINING) ? new JitRecorder(mode) : null;
        CounterManager counters =
            options.counts() ? CounterManager.install(access.instrumentation()) : null;
        CallCounter calls = counters == null ? null : countCalls(counters, code)) {
      if (options.delayNanos() == 0 || outlastsDelay()) {
        record(code, jit, counters, calls);
      } else {
        say("the program ended within the delay, so nothing was recorded; give a shorter delay");
      }
    } catch (Throwable e) {
      if (!reportStart(e)) {
        fail(e);
      }
    }
  }

  /** Also before any delay, so that the method has its probes when its class loads. */
  private @Nullable CallCounter countCalls(CounterManager counters, CodeCapture code)
      throws IOException {
    OperationMethod method = options.per();
    if (method == null) {
      return null;
    }
    CallCounter calls =
        new CallCounter(access.instrumentation(), counters, method, mode != StartMode.AT_START);
    code.prefer(calls::fileOf);
    return calls;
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

  private void record(
      CodeCapture code,
      @Nullable JitRecorder jit,
      @Nullable CounterManager counters,
      @Nullable CallCounter calls)
      throws IOException {
    String summary =
        new Pipeline(options, mode, access, stop, () -> reportStart(null), this::fail)
            .record(facts, code, jit, counters, calls);
    if (!failed.get()) {
      say(summary);
    }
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
          (mode == StartMode.AT_START ? "recording to " + output : "the recording")
              + " stopped: "
              + Failures.describe(cause)
              + "; the program runs on");
    }
  }
}
