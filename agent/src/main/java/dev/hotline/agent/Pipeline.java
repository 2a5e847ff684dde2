package dev.hotline.agent;

import dev.hotline.agent.code.CodeCapture;
import dev.hotline.agent.code.Grain;
import dev.hotline.agent.counters.Counting;
import dev.hotline.agent.host.Access;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins an engine to a profile, with whatever the options and the way of arrival put between. */
final class Pipeline {
  private static final int SAMPLE_SIZE = 8192;

  private final AgentOptions options;
  private final Arrival arrival;
  private final Access access;
  private final StopSignal stop;
  private final Runnable begun;
  private final Consumer<Throwable> failures;
  private final Path output;
  private final Machine machine = new Machine(Path.of("/"));

  /** {@code begun} hears when the program may go on. */
  Pipeline(
      AgentOptions options,
      Arrival arrival,
      Access access,
      StopSignal stop,
      Runnable begun,
      Consumer<Throwable> failures) {
    this.options = options;
    this.arrival = arrival;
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
  String record(Run known, CodeCapture code, @Nullable JitRecorder jit) throws IOException {
    Counting counting =
        options.counts()
            ? new Counting(
                access.instrumentation(), options.countPatterns(), options.intervalNanos())
            : null;
    SampleListener listener = new SampleListener(SAMPLE_SIZE);
    Ladder.Started engine =
        new Ladder(machine, arrival.sparesCode())
            .start(options.request(Pace.DRAIN_NANOS), options.engine());
    Run facts =
        known
            .with(engine.facts())
            .with(Fact.CPU, machine.cpuModel())
            .with(Fact.COUNTED, options.counted());
    Grain grain = code.grain(options.delayNanos() > 0, engine.sampler().keepsDebugRecords());
    Journal journal = openJournal(facts, code, grain, listener, engine.sampler());
    if (arrival == Arrival.AT_START) {
      Pace pace =
          counting != null && options.countPatterns().isEmpty() ? Pace.BRISK : Pace.LEISURELY;
      run(
          sink -> new Session(engine.sampler(), listener, journal, sink, pace, code::redefinitions),
          journal,
          withDecisions(journal, jit, journal),
          counting);
    } else {
      try (WarmUp warmUp = new WarmUp(journal, recompiler(grain, journal, facts))) {
        run(
            sink ->
                new Session(engine.sampler(), listener, journal, sink, warmUp, code::redefinitions),
            journal,
            withDecisions(warmUp, jit, journal),
            counting);
      }
    }
    // It also rescues a profile that was removed, whether or not the recording has failed since.
    return journal.summary(output);
  }

  /** Stops the sampler if it fails, since nothing else would. */
  private Journal openJournal(
      Run facts, CodeCapture code, Grain grain, SampleListener listener, Sampler sampler)
      throws IOException {
    ProfileWriter out = null;
    try {
      out = openOutput();
      Journal journal = new Journal(out, facts, code, grain, listener, sampler);
      if (!options.has(RecordOption.APPEND)) {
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
    try (JitRestraint restraint = new JitRestraint();
        CountWriter counts =
            counting == null ? null : new CountWriter(counting, journal, sink, attached)) {
      // Before the program runs, which may fill the heap at once.
      Session session = sessions.apply(counts == null ? sink : counts);
      if (counting != null) {
        counting.start(
            journal.startNanos(),
            attached || options.delayNanos() > 0,
            session::drainNow,
            session::classesChanged);
      }
      begun.run();
      restraint.apply();
      session.run(stop, failures);
    }
  }

  private @Nullable Recompiler recompiler(Grain grain, Journal journal, Run facts) {
    return arrival != Arrival.OBSERVING
        ? new Recompiler(
            access,
            grain,
            journal.startNanos(),
            facts.number(Fact.INTERVAL_NANOS),
            arrival == Arrival.SPARING,
            journal::warn)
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
