package dev.hotline.agent.hot;

import dev.hotline.format.Sum;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import dev.hotline.util.PairIds;
import java.util.function.LongUnaryOperator;

/**
 * Tells whether a program would hardly notice its hot code being compiled again.
 *
 * <p>Coarse code has no record of a small callee, so nobody can say what depends on a class. The
 * worst case has to be cheap, which is that all the code that is sampled goes.
 */
final class RecompileBudget {
  // C2 compiles this much in about a tenth of a second, while code runs that is two or three times
  // as slow.
  private static final long MOST_BYTES = 8 << 10;
  // With fewer, much code that runs may not have been sampled yet.
  private static final long FEWEST_SAMPLES = 200;
  // The JIT's profile of the JDK's methods has changed since it inlined them, and it no longer
  // inlines those that it has compiled into something big. So such code can come back slower.
  private static final double MOST_IN_THE_JDK = 0.01;

  private final LongUnaryOperator sizes;
  private final PairIds pieces = new PairIds();
  private long bytes;
  private long samples;
  private long inTheJdk;

  /** {@code sizes} gives the bytes of a piece of coarse code. */
  RecompileBudget(LongUnaryOperator sizes) {
    this.sizes = sizes;
  }

  /** Takes samples of the program's Java code. */
  void add(Sum sum, StackTree stacks) {
    samples += sum.count();
    if (!Sum.isCoarse(sum.code()) || bytes > MOST_BYTES) {
      return;
    }
    int known = pieces.size();
    if (pieces.id(sum.code(), 0) == known) {
      // Code without an id has no size either.
      bytes += sum.code() == Sum.COARSE ? MOST_BYTES + 1 : sizes.applyAsLong(sum.code());
    }
    for (int s = sum.stack(); stacks.frame(s).kind() == FrameKind.INLINED; s = stacks.caller(s)) {
      if (RecompileCandidate.isNamedLikeTheJdk(stacks.frame(s).method().className())) {
        inTheJdk += sum.count();
        break;
      }
    }
  }

  boolean isGranted() {
    return samples >= FEWEST_SAMPLES
        && !isSpent()
        && inTheJdk <= MOST_IN_THE_JDK * (double) samples;
  }

  /** Whether it will never be granted again. */
  boolean isSpent() {
    return bytes > MOST_BYTES;
  }
}
