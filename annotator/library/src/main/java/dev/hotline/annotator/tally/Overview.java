package dev.hotline.annotator.tally;

import dev.hotline.annotator.check.Coverage;
import dev.hotline.annotator.check.ProfileChecks;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Marks;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What heads every view.
 *
 * @param engine {@code mixed} where the recordings differ
 * @param samples those that are selected, like {@code weight} and {@code lost}
 * @param trials how many equal samples would be as precise
 * @param idle the weight of idle threads, which is no part of {@code weight}
 * @param perCpuSecond the rate delivered, or 0 where the CPU time is unknown
 * @param perSecond the rate delivered by the clock, or 0
 * @param coverage the share of the CPU time that the samples explain, where that is known
 * @param operations the work that the samples did, where that is known
 */
public record Overview(
    List<Recording> recordings,
    String engine,
    Event event,
    Unit unit,
    long samples,
    long weight,
    long trials,
    long idle,
    long lost,
    long elapsedNanos,
    double perCpuSecond,
    double perSecond,
    OptionalDouble coverage,
    OptionalLong operations,
    Placements placements,
    List<Diagnostic> diagnostics) {

  static Overview of(Profile profile, List<Diagnostic> more) {
    List<Recording> all = profile.recordings();
    List<String> engines = all.stream().map(Recording::engine).distinct().toList();
    long samples = profile.samples().stream().mapToLong(Sample::count).sum();
    long weight = profile.samples().stream().mapToLong(Sample::weight).sum();
    long trials = trials(profile, samples, weight);
    return new Overview(
        all,
        engines.size() == 1 ? engines.get(0) : "mixed",
        profile.event(),
        profile.unit(),
        samples,
        weight,
        trials,
        profile.idle().stream().mapToLong(Sample::weight).sum(),
        all.stream().mapToLong(Recording::selectedLost).sum(),
        all.stream().mapToLong(recording -> recording.status().elapsedNanos()).sum(),
        profile.event() == Event.CPU ? rate(all, recording -> recording.status().cpuNanos()) : 0,
        rate(all, recording -> recording.status().elapsedNanos()),
        Coverage.of(profile),
        profile.operations(),
        Placements.of(profile),
        Stream.concat(ProfileChecks.of(profile, trials).stream(), more.stream()).toList());
  }

  Overview plus(List<Diagnostic> more) {
    return new Overview(
        recordings,
        engine,
        event,
        unit,
        samples,
        weight,
        trials,
        idle,
        lost,
        elapsedNanos,
        perCpuSecond,
        perSecond,
        coverage,
        operations,
        placements,
        Stream.concat(diagnostics.stream(), more.stream()).toList());
  }

  /**
   * How many equal samples would be as precise as these. A large object or a long wait is always
   * sampled, and is worth as many samples as it has periods. A virtual thread that was picked from
   * many is worth one, however much it weighs.
   */
  private static long trials(Profile profile, long samples, long weight) {
    Event event = profile.event();
    long period = periodOf(event, profile.recordings());
    long plain = event.isTimed() || period == 0 ? samples : Math.max(samples, weight / period);
    double grain = profile.unit() == Unit.SAMPLES ? 1 : (double) period;
    double excess = 0;
    if (event.hasWaits()) {
      for (Sample sample : profile.samples()) {
        if (sample.count() > 0 && Marks.isPicked(profile.stacks(), sample.stack())) {
          double each = (double) sample.weight() / (double) sample.count();
          excess += (double) sample.weight() * Math.max(0, each - grain);
        }
      }
    }
    return excess == 0
        ? plain
        : Math.min(plain, Math.round((double) weight / (grain + excess / (double) weight)));
  }

  private static long periodOf(Event event, List<Recording> recordings) {
    return recordings.stream()
        .filter(recording -> !recording.isWeighedInTime())
        .mapToLong(r -> event.isInBytes() ? r.run().number(Fact.EVENT_COUNT) : r.nanosPerSample())
        .max()
        .orElse(0);
  }

  /** The longest of the recordings' nanoseconds or bytes between samples, or 0 if none says. */
  public long period() {
    return periodOf(event, recordings);
  }

  private static double rate(List<Recording> recordings, ToLongFunction<Recording> nanos) {
    List<Recording> timed = recordings.stream().filter(r -> nanos.applyAsLong(r) > 0).toList();
    return timed.isEmpty()
        ? 0
        : 1e9
            * timed.stream().mapToDouble(Recording::samples).sum()
            / timed.stream().mapToDouble(nanos::applyAsLong).sum();
  }

  /** When the first recording began, if any says so. */
  public OptionalLong startMillis() {
    return recordings.stream()
        .mapToLong(it -> it.run().number(Fact.START_MILLIS))
        .filter(millis -> millis > 0)
        .min();
  }

  /** The distinct values that the recordings have for a fact. */
  public List<String> values(Fact fact) {
    return recordings.stream()
        .map(recording -> recording.run().text(fact))
        .filter(value -> !value.isEmpty())
        .distinct()
        .toList();
  }

  /** A weight for people to read, in the profile's unit. */
  public String amount(long part) {
    return unit.format(part);
  }

  /** That of {@link #perOperation}, since an operation takes far less than a sample. */
  public Unit unitPerOperation() {
    return unit == Unit.SAMPLES ? Unit.NANOSECONDS : unit;
  }

  /** What a weight comes to for each operation. Samples stand for those that were lost too. */
  public OptionalDouble perOperation(long part) {
    double each = 1;
    if (unit == Unit.SAMPLES) {
      double nanos = 0;
      long taken = 0;
      for (Recording recording : recordings) {
        nanos += recording.nanosPerSampleOrCpu() * (double) recording.samples();
        taken += recording.samples();
      }
      each = nanos / (double) Math.max(1, taken);
    }
    double withLost = 1 + (double) lost / (double) Math.max(1, samples);
    return operations.isEmpty() || each == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) part * each * withLost / (double) operations.getAsLong());
  }

  /** The same for people to read, or an empty string. */
  public String amountPerOperation(long part) {
    OptionalDouble cost = perOperation(part);
    return cost.isEmpty() ? "" : unitPerOperation().formatMean(cost.getAsDouble());
  }

  /** A weight as a percentage of all samples. */
  public double percent(long part) {
    return weight == 0 ? 0 : 100.0 * (double) part / (double) weight;
  }

  /** Half the width of the 95% Wilson interval of that percentage, in points. */
  public double errorPoints(long part) {
    if (samples == 0) {
      return 0;
    }
    double z = 1.96;
    double share = percent(part) / 100;
    double n = (double) trials;
    return 100 * z * Math.sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  }
}
