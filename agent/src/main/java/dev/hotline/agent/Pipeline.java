package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.code.NmethodLocator;
import dev.hotline.agent.counters.CallCounter;
import dev.hotline.agent.counters.CounterManager;
import dev.hotline.agent.counters.Counting;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.agent.host.ThisProcess;
import dev.hotline.agent.hot.Recompiler;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.agent.listener.WindowSink;
import dev.hotline.agent.sampler.Ladder;
import dev.hotline.agent.sampler.Sampler;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins an engine to a profile, with whatever the options and the start mode put between. */
final class Pipeline {
  private static final int SAMPLE_SIZE = 8192;

  private final AgentOptions options;
  private final StartMode mode;
  private final ClassAccess access;
  private final StopSignal stop;
  private final Runnable begun;
  private final Consumer<Throwable> failures;
  private final Path output;
  private final Machine machine = new Machine(Path.of("/"));

  /** {@code begun} hears when the program may go on. */
  Pipeline(
      AgentOptions options,
      StartMode mode,
      ClassAccess access,
      StopSignal stop,
      Runnable begun,
      Consumer<Throwable> failures) {
    this.options = options;
    this.mode = mode;
    this.access = access;
    this.stop = stop;
    this.begun = begun;
    this.failures = failures;
    this.output = options.output(ThisProcess.pid());
  }

  /**
   * Records until the signal or a failure, and returns the agent's one message.
   *
   * @param known the facts that the recording has from the outset
   */
  String record(
      Run known,
      CodeCapture code,
      @Nullable JitRecorder jit,
      @Nullable CounterManager counters,
      @Nullable CallCounter calls)
      throws IOException {
    Counting counting =
        counters != null && options.has(RecordOption.COUNT)
            ? new Counting(
                access.instrumentation(),
                counters,
                options.countPatterns(),
                options.intervalNanos())
            : null;
    SampleListener listener = new SampleListener(SAMPLE_SIZE);
    Ladder.Started engine =
        new Ladder(machine, mode.sparesCode()).start(options.requests(), options.engine());
    Run facts =
        known
            .with(engine.facts())
            .with(calls == null ? new Run() : calls.facts())
            .with(Fact.CPU, machine.cpuModel())
            .with(Fact.COUNTED, options.counted());
    NmethodLocator locator =
        code.locator(options.delayNanos() > 0, engine.sampler().keepsDebugRecords());
    RecordingWriter writer = openWriter(facts, code, locator, listener, engine.sampler());
    boolean attached = mode != StartMode.AT_START;
    boolean cold = calls != null && calls.hasRetransformed() && !Jvm.discardsSelectively();
    try (WorkWriter work = calls == null ? null : new WorkWriter(calls, writer);
        AttachWarmUp warmUp =
            attached ? new AttachWarmUp(writer, recompiler(locator, writer, facts), cold) : null;
        JitRestraint restraint = new JitRestraint();
        CountWriter counts =
            counting == null ? null : new CountWriter(counting, writer, attached)) {
      WindowSink sink = sinkOf(counts, jit, writer, warmUp == null ? writer : warmUp);
      if (work != null) {
        sink = after(work, engine.sampler(), sink);
      }
      // Before the program runs, which may fill the heap at once.
      SamplingLoop loop =
          new SamplingLoop(
              engine.sampler(),
              listener,
              writer,
              sink,
              warmUp == null ? pace() : warmUp,
              code::redefinitions);
      if (work != null) {
        loop.beforeHandover(work::cut);
      }
      if (counting != null) {
        counting.start(
            writer.startNanos(),
            attached || options.delayNanos() > 0,
            loop::drainNow,
            loop::classesChanged);
      }
      begun.run();
      restraint.apply();
      loop.run(stop, failures);
    }
    // It also rescues a profile that was removed, whether or not the recording has failed since.
    return writer.summary(output);
  }

  /** Stops the sampler if it fails, since nothing else would. */
  private RecordingWriter openWriter(
      Run facts, CodeCapture code, NmethodLocator locator, SampleListener listener, Sampler sampler)
      throws IOException {
    ProfileWriter out = null;
    try {
      out = openOutput();
      RecordingWriter writer = new RecordingWriter(out, facts, code, locator, listener, sampler);
      if (!options.has(RecordOption.APPEND)) {
        writer.hold(output);
      }
      return writer;
    } catch (IOException | RuntimeException e) {
      sampler.stop(SampleListener.closed());
      if (out != null) {
        out.close();
      }
      throw e;
    }
  }

  /** The counts and the JIT's decisions go before the window, whose status ends the profile. */
  private static WindowSink sinkOf(
      @Nullable CountWriter counts,
      @Nullable JitRecorder jit,
      RecordingWriter writer,
      WindowSink next) {
    return (window, batch, last) -> {
      if (counts != null) {
        counts.observe(window.of(writer.firstEvent()), last);
      }
      if (jit != null) {
        jit.drain(writer, last);
      }
      next.accept(window, batch, last);
    };
  }

  /** Unless an engine keeps its samples, each window has them up to its own time. */
  private static WindowSink after(WorkWriter work, Sampler sampler, WindowSink next) {
    boolean drains = sampler.pollNanos() >= DrainPace.DRAIN_NANOS;
    return (window, batch, last) -> {
      if (!drains && !last) {
        work.cut();
      }
      work.observe(last);
      next.accept(window, batch, last);
    };
  }

  private DrainPace pace() {
    return options.has(RecordOption.COUNT) && options.countPatterns().isEmpty()
        ? DrainPace.BRISK
        : DrainPace.LEISURELY;
  }

  private @Nullable Recompiler recompiler(
      NmethodLocator locator, RecordingWriter writer, Run facts) {
    return mode != StartMode.OBSERVING
        ? new Recompiler(
            access,
            locator,
            writer.startNanos(),
            facts.of(writer.firstEvent()).number(Fact.INTERVAL_NANOS),
            mode == StartMode.SPARING,
            writer::warn)
        : null;
  }

  /** An earlier profile is moved aside only now, when an engine is running. */
  private ProfileWriter openOutput() throws IOException {
    if (!options.has(RecordOption.APPEND)) {
      ProfileFile.create(output);
    }
    // Process ids repeat between containers, and the clock does not repeat within one machine.
    return new ProfileWriter(output, ThisProcess.pid() << 42 ^ System.nanoTime());
  }
}
