package dev.hotline.api;

import dev.hotline.annotator.read.MeasuredPart;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.ProfileWriter;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Cuts the recording of one of JMH's forks down to what JMH measured, and adds the operations. */
public final class MeasuredFork {
  private final String benchmark;
  private final List<MeasuredPart.Span> iterations = new ArrayList<>();

  /** Takes a name such as {@code com.acme.Sort.quick:avgt:size=10}. */
  public MeasuredFork(String benchmark) {
    this.benchmark = benchmark;
  }

  /** Makes a profile with no recordings, for an agent that has the option {@code append}. */
  public static void createEmpty(Path profile) throws IOException {
    ProfileFile.create(profile);
  }

  /**
   * Adds the next measured iteration. The first has to start over 100 ms after the warm-up ends.
   *
   * @param start when its fixtures began
   * @param timed for how long the clock of one of its threads ran
   */
  public MeasuredFork iteration(Instant start, Instant end, long operations, Duration timed) {
    iterations.add(
        new MeasuredPart.Span(
            start.toEpochMilli(), end.toEpochMilli(), operations, timed.toNanos()));
    return this;
  }

  /** Adds the measured part of the fork's recording to a profile, which is made if need be. */
  public void keep(Path recording, Path profile) throws IOException {
    MeasuredPart part = new MeasuredPart();
    Unpacker unpacker = new Unpacker(part);
    if (ProfileReader.read(recording, id -> unpacker) > 0
        || !part.isWhole()
        || iterations.isEmpty()) {
      throw new ExplainedException(
          "the fork was not recorded to its end; mend what the agent printed above, and run JMH"
              + " with no other Hotline in it");
    }
    if (!Files.exists(profile)) {
      ProfileFile.create(profile);
    }
    try (ProfileWriter out = new ProfileWriter(profile, Files.size(profile))) {
      part.writeTo(out, benchmark, iterations);
    }
  }
}
