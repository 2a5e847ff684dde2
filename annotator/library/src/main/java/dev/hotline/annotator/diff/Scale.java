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
  /**
   * The profiles are of one event. An operation takes far less than a sample, so that is a time.
   */
  static Scale of(Profile before, Profile after, boolean perOperation) throws IOException {
    if (!before.event().isTimed()) {
      return new Scale(before.unit(), 0);
    }
    List<Recording> all =
        Stream.concat(before.sampledRecordings().stream(), after.sampledRecordings().stream())
            .toList();
    boolean hasTimes = all.stream().allMatch(recording -> recording.nanosPerSampleOrCpu() > 0);
    if (all.stream().map(Recording::pace).distinct().count() <= 1 && !(perOperation && hasTimes)) {
      return new Scale(
          Unit.SAMPLES, all.stream().mapToLong(Recording::nanosPerSample).average().orElse(0));
    }
    if (!hasTimes) {
      throw new ExplainedException(
          "the profiles were sampled at different rates, and one does not give its rate as a time;"
              + " record both with the same --interval");
    }
    return new Scale(Unit.NANOSECONDS, 0);
  }

  /** What a weight of 1 costs. The samples that a recording has also stand for those it missed. */
  double of(Profile profile, Recording recording) {
    Status status = recording.status();
    double lost = (double) status.lost() / (double) Math.max(1, recording.samples());
    double gap =
        (double) status.gapNanos()
            / (double) Math.max(1, status.elapsedNanos() - status.gapNanos());
    return (profile.unit() == unit ? 1 : recording.nanosPerSampleOrCpu()) * (1 + lost) * (1 + gap);
  }

  /** What one tick of the clock costs, in the profile's coarsest recording. */
  double grainOf(Profile profile) {
    return profile.sampledRecordings().stream()
        .mapToDouble(
            it -> of(profile, it) * (profile.unit() == Unit.SAMPLES ? 1 : it.nanosPerSampleOrCpu()))
        .max()
        .orElse(1);
  }

  /** For people to read: as a time, wherever samples stand for one. */
  public String format(double cost) {
    if (nanosPerSample == 0) {
      return cost == 0 ? "0" : unit.formatMean(cost);
    }
    long whole = Math.round(cost);
    return whole == 0 ? "0" : Unit.NANOSECONDS.format(Math.round((double) whole * nanosPerSample));
  }
}
