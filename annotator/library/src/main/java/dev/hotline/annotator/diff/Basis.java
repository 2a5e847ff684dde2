package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.stats.Workload;

/**
 * The work that the costs of a comparison are for.
 *
 * @param limit what shows that the sides ran for a fixed time
 * @param error the relative standard deviation of the work's ratio, where that is estimated
 */
public record Basis(Kind kind, Limit limit, Workload work, double error) {
  /** Its name in lower case is in the JSON. */
  public enum Kind {
    /** One run, since every run is taken to do the same work. */
    RUN,
    /** One operation, of those that both sides counted. */
    OPERATION,
    /** What an earlier run did. The code that did not change shows what a later one did. */
    ESTIMATE,
    /** One run, although the work may differ, since nothing shows by how much. */
    UNKNOWN
  }

  /** Why the time, and not the work, may have ended the runs. The surest come first. */
  public enum Limit {
    JMH,
    /** An attach, or {@code --to}. */
    WINDOW,
    /** The program uses sockets, and both sides took about as long or were about as busy. */
    LOAD,
    /** The program reads the clock, and all runs took the same time. */
    CLOCK,
    /** All runs took the same time. */
    DURATION,
    NONE
  }
}
