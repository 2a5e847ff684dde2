package dev.hotline.annotator.profile;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What is known about one JVM's recording, apart from its samples.
 *
 * @param samples all that it holds, whether or not they are selected
 * @param weight theirs, as it was recorded
 * @param selectedLost the part of its lost samples that the selected ones have in all
 * @param classFiles by class name; several where loaders disagree
 * @param code by id
 * @param stubs their names, by address
 * @param timeline of the selected samples, with their weights as recorded
 * @param classHashes by class name, those of the versions that ran, with or without their files
 * @param operations the work that its selected samples did, where that is known. A {@linkplain
 *     #statesOperations stated} number is that of its whole run, so sum them with {@link Repeat}.
 * @param firstBusySlice where the first of its counted operations began, or else 0
 */
public record Recording(
    Run run,
    Status status,
    long samples,
    long weight,
    long selectedLost,
    Map<String, List<ClassBytes>> classFiles,
    Map<Long, CompiledCode> code,
    Map<Long, String> stubs,
    JitHistory jit,
    Timeline timeline,
    Map<String, Set<Long>> classHashes,
    OptionalLong operations,
    int firstBusySlice) {
  /** The engine of a recording that was read from a pprof. */
  public static final String PPROF = "pprof";

  public Recording {
    classFiles = Map.copyOf(classFiles);
    code = Map.copyOf(code);
    stubs = Map.copyOf(stubs);
    classHashes = Map.copyOf(classHashes);
  }

  /** One that says nothing about the JIT's decisions. */
  public Recording(
      Run run,
      Status status,
      long samples,
      Map<String, List<ClassBytes>> classFiles,
      Map<Long, CompiledCode> code,
      Map<Long, String> stubs) {
    this(
        run,
        status,
        samples,
        samples,
        status.lost(),
        classFiles,
        code,
        stubs,
        JitHistory.NONE,
        Timeline.EMPTY,
        Map.of(),
        OptionalLong.empty(),
        0);
  }

  /** This recording with other classes. */
  public Recording with(Map<String, List<ClassBytes>> files, Map<String, Set<Long>> hashes) {
    return new Recording(
        run,
        status,
        samples,
        weight,
        selectedLost,
        files,
        code,
        stubs,
        jit,
        timeline,
        hashes,
        operations,
        firstBusySlice);
  }

  /** Without what only the views of machine code and of the JIT's work need. */
  public Recording withoutCode() {
    return new Recording(
        run,
        status,
        samples,
        weight,
        selectedLost,
        classFiles,
        Map.of(),
        Map.of(),
        JitHistory.NONE,
        timeline,
        classHashes,
        operations,
        firstBusySlice);
  }

  /** Whether the user gave the operations of its run as a number, and nothing counted them. */
  public boolean statesOperations() {
    return run.has(Fact.OPERATIONS);
  }

  /** As {@code com.acme.Sort.quick:avgt:size=10}, or an empty string if it is of no benchmark. */
  public String benchmark() {
    return run.text(Fact.BENCHMARK);
  }

  /** Whether it holds machine code, and that is for a known processor. */
  public boolean hasReadableCode() {
    return !code.isEmpty() && architecture().isPresent();
  }

  public Optional<Architecture> architecture() {
    return Architecture.named(run.text(Fact.ARCH));
  }

  public String engine() {
    return run.has(Fact.ENGINE) ? run.text(Fact.ENGINE) : "unknown";
  }

  /** The interval that was asked for, or 0 where it is unknown. */
  public long intervalNanos() {
    return run.number(Fact.INTERVAL_NANOS);
  }

  /** Whether the engine fires on the kernel's tick at most, whatever its interval. */
  public boolean isTickBound() {
    return engine().equals("ctimer")
        || engine().equals("itimer")
        || run.text(Fact.EVENT).equals("jdk.CPUTimeSample");
  }

  /** Whether the engine goes round the threads that want a CPU, whether or not they have one. */
  private boolean isByRounds() {
    return isPolled() || run.text(Fact.EVENT).equals("jdk.ExecutionSample");
  }

  /** Whether its rounds keep to the interval and take every thread, except the one that polls. */
  private boolean isPolled() {
    return engine().equals("poll");
  }

  /** What recordings have to agree in for one's sample to stand for as much as another's. */
  public List<?> pace() {
    return run.has(Fact.SAMPLE_NANOS) || isByRounds()
        ? List.of(nanosPerSample(), run.number(Fact.EVENT_COUNT), false)
        : List.of(intervalNanos(), run.number(Fact.EVENT_COUNT), isTickBound());
  }

  /** The time that one sample stands for, or 0 where it is unknown. */
  public long nanosPerSample() {
    if (run.has(Fact.SAMPLE_NANOS)) {
      return run.number(Fact.SAMPLE_NANOS);
    }
    long measured = samples == 0 ? 0 : status.cpuNanos() / (samples + status.lost());
    if (isByRounds() && measured > 0) {
      return isPolled() ? Math.min(measured, intervalNanos()) : measured;
    }
    return isTickBound() ? Math.max(intervalNanos(), measured) : intervalNanos();
  }

  /** The same, or else by its CPU time, as where a count of cycles set the pace. */
  public double nanosPerSampleOrCpu() {
    return nanosPerSample() > 0
        ? (double) nanosPerSample()
        : (double) status.cpuNanos() / (double) Math.max(1, samples + status.lost());
  }

  /** Whether its weights are nanoseconds already, since its samples stand for unequal times. */
  public boolean isWeighedInTime() {
    return run.number(Fact.SAMPLE_NANOS) == 1;
  }

  /** How many samples of time in the kernel come of one look at it. */
  public long samplesPerTick() {
    return Math.max(1, run.number(Fact.TICK_NANOS) / Math.max(1, nanosPerSample()));
  }

  /** Whether the time of a sample is known apart from the CPU time that it is checked against. */
  public boolean isCheckable() {
    return status.cpuNanos() > 0
        && (run.has(Fact.SAMPLE_NANOS)
            || (!isTickBound() && (isPolled() || !isByRounds()) && intervalNanos() > 0));
  }
}
