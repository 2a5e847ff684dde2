package dev.hotline.api;

import dev.hotline.annotator.check.ProgramCode;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import java.util.List;

/** A way in which a profile can have nothing to show. Several may hold at once. */
public enum Emptiness {
  /** No JVM was recorded. */
  NO_RECORDING,
  /** Each JVM died before it wrote a sample. */
  NOTHING_WRITTEN,
  /** One run sampled no more than the start of its JVMs, as when the main class is not found. */
  NEVER_STARTED,
  /** Brief JVMs ran only the JDK's code and named no program, as for {@code java -version}. */
  NO_PROGRAM,
  /** No sample or count is on a Java line, the agent's own aside. */
  NO_LINES;

  boolean holdsFor(Profile profile) {
    List<Recording> all = profile.recordings();
    return switch (this) {
      case NO_RECORDING -> all.isEmpty();
      case NOTHING_WRITTEN ->
          !all.isEmpty() && all.stream().allMatch(it -> it.samples() == 0 && !it.status().ended());
      case NEVER_STARTED -> Repeat.in(all).size() <= 1 && ProgramCode.isOnlyTheStart(profile);
      // A launcher of the program's own names no main class either.
      case NO_PROGRAM ->
          all.stream().allMatch(it -> it.run().program().isEmpty())
              && ProgramCode.isOnlyTheStart(profile);
      case NO_LINES -> !ProgramCode.hasLines(profile);
    };
  }
}
