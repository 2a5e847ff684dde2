package dev.hotline.agent.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The cap on stored code. A profile is appended to, so nothing can be taken back for something
 * hotter. Instead the samples that buy a place double with each tenth of the cap that is spent.
 */
final class CodeBudget {
  private static final int STEPS = 10;

  private final long capBytes;
  private long spentBytes;

  CodeBudget(long capBytes) {
    this.capBytes = capBytes;
  }

  /** Whether code with this many samples is hot enough to be stored now. */
  boolean admits(long samples) {
    return spentBytes < capBytes && samples >= 1L << (STEPS * spentBytes / capBytes);
  }

  /** The order in which to offer code: the hottest first, once that may decide what is stored. */
  <T> List<T> inOrder(List<T> code, ToLongFunction<T> samples) {
    if (STEPS * spentBytes < capBytes) {
      return code;
    }
    // Sorting objects would fix the JDK's choice of algorithm before the program has made it.
    long[] keys = new long[code.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = -Math.min(samples.applyAsLong(code.get(i)), Integer.MAX_VALUE) << 32 | i;
    }
    Arrays.sort(keys);
    List<T> ordered = new ArrayList<>();
    for (long key : keys) {
      ordered.add(code.get((int) key));
    }
    return ordered;
  }

  void spend(long bytes) {
    spentBytes += bytes;
  }
}
