package dev.hotline.agent.code;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Finds the code that was compiled before anything had the JIT keep all its debug records. */
final class Census {
  // The coarse code's fingerprints, if the JIT has kept its records ever since they were taken. It
  // outlives a recording, so that the next attach knows what this one had recompiled.
  private static final AtomicReference<long @Nullable []> REMEMBERED = new AtomicReference<>();

  private Census() {}

  /**
   * Has the library copy all the compiled code, and returns the ids of the coarse code, sorted.
   *
   * @param recordsStayOn whether the JIT goes on keeping records after this recording
   */
  static long[] coarseIds(boolean recordsStayOn) {
    byte[] pieces = Jvmti.census();
    if (pieces == null) {
      throw new IllegalStateException("there is no memory to list the compiled code");
    }
    long[] earlier = REMEMBERED.get();
    ByteBuffer in = ByteBuffer.wrap(pieces).order(ByteOrder.nativeOrder());
    long[] ids = new long[pieces.length / (2 * Long.BYTES)];
    long[] fingerprints = new long[ids.length];
    int count = 0;
    while (in.hasRemaining()) {
      ids[count] = in.getLong();
      fingerprints[count] = in.getLong();
      if (earlier == null || Arrays.binarySearch(earlier, fingerprints[count]) >= 0) {
        count++;
      }
    }
    if (recordsStayOn || earlier != null) {
      REMEMBERED.set(sorted(fingerprints, count));
    }
    return sorted(ids, count);
  }

  private static long[] sorted(long[] values, int count) {
    long[] first = Arrays.copyOf(values, count);
    Arrays.sort(first);
    return first;
  }
}
