package dev.hotline.annotator.diff;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.Status;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The one unit in which two profiles are compared.
 *
 * @param nanosPerSample where that unit is samples, the time that one stands for, or 0 if unknown
 */
public record Scale(Unit unit, double nanosPerSample) {
  /** The profiles are of one event. */
  static Scale of(Profile before, Profile after) throws IOException {
    if (!before.event().isTimed()) {
      return new Scale(before.unit(), 0);
    }
    List<Recording> all = Stream.concat(sampled(before), sampled(after)).toList();
    if (all.stream().map(Recording::pace).distinct().count() <= 1) {
      return new Scale(
          Unit.SAMPLES, all.stream().mapToLong(Recording::nanosPerSample).average().orElse(0));
    }
    if (all.stream().anyMatch(recording -> nanosOf(recording) == 0)) {
      throw new ExplainedException(
          "the profiles were sampled at different rates, and one does not give its rate as a time;"
              + " record both with the same --interval");
    }
    return new Scale(Unit.NANOSECONDS, 0);
  }

  static Stream<Recording> sampled(Profile profile) {
    return profile.recordings().stream().filter(recording -> recording.samples() > 0);
  }

  /** A count of cycles is no time, but the recording has its CPU time too. */
  private static double nanosOf(Recording recording) {
    Status status = recording.status();
    return recording.nanosPerSample() > 0
        ? (double) recording.nanosPerSample()
        : (double) status.cpuNanos() / (double) Math.max(1, recording.samples() + status.lost());
  }

  /** What a weight of 1 costs. The samples that a recording has also stand for those it missed. */
  double of(Profile profile, Recording recording) {
    Status status = recording.status();
    double lost = (double) status.lost() / (double) Math.max(1, recording.samples());
    double gap =
        (double) status.gapNanos()
            / (double) Math.max(1, status.elapsedNanos() - status.gapNanos());
    return (profile.unit() == unit ? 1 : nanosOf(recording)) * (1 + lost) * (1 + gap);
  }

  /** What one tick of the clock costs, in the profile's coarsest recording. */
  double grainOf(Profile profile) {
    return sampled(profile)
        .mapToDouble(it -> of(profile, it) * (profile.unit() == Unit.SAMPLES ? 1 : nanosOf(it)))
        .max()
        .orElse(1);
  }

  /** For people to read: as a time, wherever samples stand for one. */
  public String format(double cost) {
    long whole = Math.round(cost);
    if (whole == 0) {
      return "0";
    }
    return nanosPerSample > 0
        ? Unit.NANOSECONDS.format(Math.round((double) whole * nanosPerSample))
        : unit.format(whole);
  }
}
