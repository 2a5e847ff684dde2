package dev.hotline.agent.code;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;

/** The code that was compiled while nothing had the JIT keep all its debug records. */
final class CoarseNmethods {
  // The fingerprints of the fine code that the last recording left, for the next attach.
  private static PairIds fine = new PairIds();
  private static final int FINGERPRINT = 1;
  private static final int SIZE = 2;
  private static final int COLUMNS = 3;

  private final PairIds coarse = new PairIds();
  private final Longs sizes = new Longs();

  /** Has the library copy all the compiled code. */
  CoarseNmethods() {
    Jvmti.replayCode();
    long[] pieces = Jvmti.pieces();
    if (pieces == null) {
      throw new IllegalStateException("there is no memory to list the compiled code");
    }
    for (int row = 0; row < pieces.length; row += COLUMNS) {
      if (!wasFine(pieces[row + FINGERPRINT])) {
        coarse.id(pieces[row], 0);
        sizes.add(pieces[row + SIZE]);
      }
    }
  }

  /** The bytes of a piece of coarse code, or 0 for any other. */
  long coarseSize(long id) {
    int index = coarse.find(id, 0);
    return index == PairIds.NONE ? 0 : sizes.get(index);
  }

  /** For the end of the recording. */
  void rememberFineCode() {
    long[] pieces = Jvmti.pieces();
    PairIds now = new PairIds();
    for (int row = 0; pieces != null && row < pieces.length; row += COLUMNS) {
      if (coarseSize(pieces[row]) == 0) {
        now.id(pieces[row + FINGERPRINT], 0);
      }
    }
    keep(now);
  }

  private static synchronized boolean wasFine(long fingerprint) {
    return fine.find(fingerprint, 0) != PairIds.NONE;
  }

  private static synchronized void keep(PairIds fingerprints) {
    fine = fingerprints;
  }
}
