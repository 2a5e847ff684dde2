import java.util.Random;
import java.util.function.LongUnaryOperator;

/**
 * Kernels whose split of time over lines is known by construction, in shapes that {@code KnownCost}
 * lacks.
 *
 * <p>A line's share of its kernel's time is the number in its trailing "cost" comment. A kernel is
 * either one dependency chain of equal steps, behind which its calls and branches hide, or the same
 * piece of work repeated a different number of times on each line. Operands and repeat counts come
 * from non-final statics so that the JIT cannot fold them.
 *
 * <p>Usage: {@code java MoreKernels [milliseconds per kernel] [passes]}.
 */
@SuppressWarnings("OperatorPrecedence")
public class MoreKernels {
  static final int STEPS = 4096;
  static long divisor = 3;
  static long high = 0x7fffffffffffff00L;
  static double offset = 1.5;
  static int one = 1;
  static long sink;

  // The line breaks are the ground truth.
  // spotless:off
  /** The same vectorized loop, repeated. */
  static final class VectorSums {
    static long run(long x) {
      int[] a = Data.INTS, b = Data.OTHER_INTS;
      int n = 16 * one;
      for (int r = 0; r < 2 * n; r++) for (int i = 0; i < a.length; i++) a[i] += a[i] * b[i]; // cost 2
      for (int r = 0; r < n; r++) for (int i = 0; i < a.length; i++) a[i] += a[i] * b[i]; // cost 1
      for (int r = 0; r < 4 * n; r++) for (int i = 0; i < a.length; i++) a[i] += a[i] * b[i]; // cost 4
      return a[0];
    }
  }

  /** One vectorized loop, in which the lines share the divider. */
  static final class VectorRoots {
    static long run(long x) {
      double[] a = Data.DOUBLES;
      double f = offset;
      for (int i = 0; i < a.length; i++) {
        double u = Math.sqrt(Math.sqrt(a[i] + f) + f); // cost 2
        double v = Math.sqrt(u + f); // cost 1
        a[i] = Math.sqrt(Math.sqrt(Math.sqrt(v + f) + f) + f); // cost 3
      }
      return (long) a[0];
    }
  }

  /** The same loop of indexed stores, repeated. */
  static final class ScatteredStores {
    static long run(long x) {
      int[] a = Data.INTS, to = Data.SHUFFLED;
      int n = 4 * one;
      for (int r = 0; r < 3 * n; r++) for (int i = 0; i < to.length; i++) a[to[i]] = r; // cost 3
      for (int r = 0; r < n; r++) for (int i = 0; i < to.length; i++) a[to[i]] = r; // cost 1
      for (int r = 0; r < 2 * n; r++) for (int i = 0; i < to.length; i++) a[to[i]] = r; // cost 2
      return a[0];
    }
  }

  /** Three receivers at one call site are too many to inline. */
  static final class InterfaceCalls {
    interface Step {
      long apply(long x, long d, long k);
    }

    static final class Small implements Step {
      @Override
      public long apply(long x, long d, long k) {
        return (((x | k) / d) | k) / d; // cost 2
      }
    }

    static final class Medium implements Step {
      @Override
      public long apply(long x, long d, long k) {
        return (((((x | k) / d) | k) / d) | k) / d; // cost 3
      }
    }

    static final class Large implements Step {
      @Override
      public long apply(long x, long d, long k) {
        x = (((((((x | k) / d) | k) / d) | k) / d) | k) / d; // cost 4
        return (((x | k) / d) | k) / d; // cost 2
      }
    }

    static final Step[] ALL = {new Small(), new Medium(), new Large()};

    static long run(long x) {
      long d = divisor, k = high;
      for (int i = 0; i < STEPS; i++) {
        for (Step step : ALL) {
          x = step.apply(x, d, k);
          x = (x | k) / d; // cost 3
        }
      }
      return x;
    }
  }

  /** The same loop of allocations, which escape, with different trip counts. */
  static final class NewArrays {
    static long run(long x) {
      Object[] kept = Data.KEPT;
      int n = 1024 * one, length = 30 * one;
      for (int i = 0; i < 2 * n; i++) kept[i & 255] = new long[length]; // cost 2
      for (int i = 0; i < n; i++) kept[i & 255] = new long[length]; // cost 1
      for (int i = 0; i < 3 * n; i++) kept[i & 255] = new long[length]; // cost 3
      return x;
    }
  }

  /** A step goes from int to float and back. */
  static final class Conversions {
    static long run(long seed) {
      int n = (int) seed & 255, k = 1000 * one;
      float f = (float) offset / 3;
      for (int i = 0; i < STEPS; i++) {
        n = (int) (((int) (n * f) + k) * f) + k; // cost 2
        n = (int) (((int) (((int) (n * f) + k) * f) + k) * f) + k; // cost 3
        n = (int) (n * f) + k; // cost 1
      }
      return n;
    }
  }

  /** A step is a shift or a rotation, and then an exclusive or. */
  static final class Shifts {
    static long run(long x) {
      long k = high;
      for (int i = 0; i < STEPS; i++) {
        x ^= x << 13; x ^= x >>> 7; x ^= x << 17; // cost 3
        x = Long.rotateLeft(x, 23) ^ k; x = Long.rotateLeft(x, 41) ^ k; // cost 2
        x ^= x >>> 12; x ^= x << 25; x ^= x >>> 27; x ^= x << 5; x ^= x >> 9; // cost 5
        x = Long.rotateRight(x, 11) ^ k; // cost 1
      }
      return x;
    }
  }

  /** The cases are equally frequent. Each has its own operand, so that the JIT cannot merge them. */
  static final class DenseSwitch {
    static long run(long x) {
      long d = divisor, k = high, l = k + 1, m = k + 2, n = k + 3;
      for (int i = 0; i < STEPS; i++) {
        switch (i * one & 3) {
          case 0:
            x = (((x | k) / d) | k) / d; // cost 2
            break;
          case 1:
            x = (x | l) / d; // cost 1
            break;
          case 2:
            x = (((((((x | m) / d) | m) / d) | m) / d) | m) / d; // cost 4
            break;
          default:
            x = (((((x | n) / d) | n) / d) | n) / d; // cost 3
        }
      }
      return x;
    }
  }

  /** The coin does not depend on the chain, so a wrong guess is put right while the chain runs. */
  static final class CoinFlips {
    static long run(long x) {
      long d = divisor, k = high, l = k + 1, m = k + 2;
      for (boolean heads : Data.COINS) {
        if (heads) {
          x = (((((x | k) / d) | k) / d) | k) / d; // cost 3
        } else {
          x = (((((((((x | l) / d) | l) / d) | l) / d) | l) / d) | l) / d; // cost 5
        }
        x = (((x | m) / d) | m) / d; // cost 4
      }
      return x;
    }
  }

  /** Each call site sees one lambda, and inlines it. */
  static final class Lambdas {
    static long run(long x) {
      long d = divisor, k = high;
      LongUnaryOperator first =
          v -> (((((v | k) / d) | k) / d) | k) / d; // cost 3
      LongUnaryOperator second =
          v -> (v | k) / d; // cost 1
      for (int i = 0; i < STEPS; i++) {
        x = first.applyAsLong(x);
        x = (((x | k) / d) | k) / d; // cost 2
        x = second.applyAsLong(x);
      }
      return x;
    }
  }

  /** Equal calls of the copying stub. */
  static final class Copies {
    static long run(long x) {
      int[] a = Data.OTHER_INTS, b = Data.INTS;
      int n = a.length * one;
      for (int i = 0; i < 64; i++) {
        System.arraycopy(a, 0, b, 0, n); // cost 1
        System.arraycopy(a, 0, b, 0, n); System.arraycopy(a, 0, b, 0, n); System.arraycopy(a, 0, b, 0, n); // cost 3
        System.arraycopy(a, 0, b, 0, n); System.arraycopy(a, 0, b, 0, n); // cost 2
      }
      return b[0];
    }
  }

  /** The chain settles on a fixed point, so every call of the stub takes the same path. */
  static final class Logarithms {
    static long run(long seed) {
      double x = seed & 7, f = offset;
      for (int i = 0; i < STEPS; i++) {
        x = Math.log(Math.log(x + f) + f); // cost 2
        x = Math.log(x + f); // cost 1
        x = Math.log(Math.log(Math.log(Math.log(x + f) + f) + f) + f); // cost 4
      }
      return (long) x;
    }
  }

  /** A step finds the next cell of a cycle through a two-dimensional array. */
  static final class GridWalk {
    static long run(long start) {
      int[][] grid = Data.GRID;
      int p = (int) start & 1023;
      for (int i = 0; i < STEPS; i++) {
        p = grid[p >> 5][p & 31]; p = grid[p >> 5][p & 31]; p = grid[p >> 5][p & 31]; // cost 3
        p = grid[p >> 5][p & 31]; // cost 1
        p = grid[p >> 5][p & 31]; p = grid[p >> 5][p & 31]; // cost 2
      }
      return p;
    }
  }

  /** Every value has one use, on a later line or in another method. */
  static final class ThroughLocals {
    static double inner(double x, double f) {
      double y = (x * f + f) * f + f; // cost 2
      return y * f + f; // cost 1
    }

    static double outer(double x, double f) {
      double y = inner(x, f);
      return ((y * f + f) * f + f) * f + f; // cost 3
    }

    static long run(long seed) {
      double x = seed & 7, f = offset / 3;
      for (int i = 0; i < STEPS; i++) {
        double a = x * f + f; // cost 1
        double b = outer(a, f);
        double c = (((b * f + f) * f + f) * f + f) * f + f; // cost 4
        x = (c * f + f) * f + f; // cost 2
      }
      return (long) x;
    }
  }

  /** Steps on the way down and on the way back. */
  static final class Descent {
    static long descend(long x, long d, long k, int depth) {
      if (depth == 0) {
        return x;
      }
      x = (((x | k) / d) | k) / d; // cost 2
      x = descend(x, d, k, depth - 1);
      x = (x | k) / d; // cost 1
      return (((((x | k) / d) | k) / d) | k) / d; // cost 3
    }

    static long run(long x) {
      for (int i = 0; i < STEPS / 8; i++) {
        x = descend(x, divisor, high, 8 * one);
      }
      return x;
    }
  }
  // spotless:on

  /** Inputs that are small enough to stay in a core's own caches. */
  static final class Data {
    static final int[] INTS = new int[2048];
    static final int[] OTHER_INTS = new Random(1).ints(INTS.length).toArray();
    static final int[] SHUFFLED = cycle(INTS.length);
    static final double[] DOUBLES = new double[4096];
    static final int[][] GRID = new int[32][32];
    static final boolean[] COINS = new boolean[1 << 15];
    static final Object[] KEPT = new Object[256];

    static void fill() {
      int[] cells = cycle(32 * 32);
      for (int i = 0; i < cells.length; i++) {
        GRID[i >> 5][i & 31] = cells[i];
      }
      // Half of a permutation's values are even, so exactly half of the coins are heads.
      int[] order = cycle(COINS.length);
      for (int i = 0; i < COINS.length; i++) {
        COINS[i] = order[i] % 2 == 0;
      }
    }

    /** A random permutation with a single cycle. */
    private static int[] cycle(int length) {
      Random random = new Random(1);
      int[] next = new int[length];
      for (int i = 1; i < length; i++) {
        int j = random.nextInt(i);
        next[i] = next[j];
        next[j] = i;
      }
      return next;
    }
  }

  public static void main(String[] args) {
    long nanos = (args.length > 0 ? Long.parseLong(args[0]) : 1500) * 1_000_000;
    int passes = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    Data.fill();
    LongUnaryOperator[] kernels = {
      VectorSums::run,
      VectorRoots::run,
      ScatteredStores::run,
      InterfaceCalls::run,
      NewArrays::run,
      Conversions::run,
      Shifts::run,
      DenseSwitch::run,
      CoinFlips::run,
      Lambdas::run,
      Copies::run,
      Logarithms::run,
      GridWalk::run,
      ThroughLocals::run,
      Descent::run
    };
    for (int pass = 1; pass <= passes; pass++) {
      for (LongUnaryOperator kernel : kernels) {
        long end = System.nanoTime() + nanos;
        while (System.nanoTime() < end) {
          sink += kernel.applyAsLong(sink);
        }
      }
      System.out.println("pass " + pass);
    }
  }
}
