package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.List;

/** Weighs samples by their time, where the recordings of a profile took them at different rates. */
public final class CommonUnit {
  private CommonUnit() {}

  /** Takes a profile whose weights are as recorded. */
  public static Profile apply(Profile profile) throws IOException {
    List<Recording> sampled = profile.sampledRecordings();
    if (!profile.event().isTimed()
        || (sampled.stream().map(Recording::pace).distinct().count() <= 1
            && sampled.stream().noneMatch(Recording::isWeighedInTime))) {
      return profile;
    } else if (sampled.stream().anyMatch(recording -> recording.nanosPerSample() == 0)) {
      throw new ExplainedException(
          "one recording does not give its interval as a time, so it cannot be summed with the"
              + " others; report on it by itself");
    }
    long[] nanos = profile.recordings().stream().mapToLong(Recording::nanosPerSample).toArray();
    Samples.Builder scaled = new Samples.Builder();
    profile.samples().forEach(sample -> scaled.add(sample.times(nanos[sample.recording()])));
    return profile.with(Unit.NANOSECONDS, scaled.build());
  }
}
