import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * Kernels of the same kinds as {@code MoreKernels}, in other shapes.
 *
 * <p>A line's share of its kernel's time is the number in its trailing "cost" comment. A kernel is
 * either one dependency chain of equal steps, behind which its calls and branches hide, or the same
 * piece of work repeated a different number of times on each line. Operands and repeat counts come
 * from non-final statics so that the JIT cannot fold them.
 *
 * <p>Usage: {@code java OtherKernels [milliseconds per kernel] [passes]}.
 */
@SuppressWarnings("OperatorPrecedence")
public class OtherKernels {
  static final int STEPS = 4096;
  static long high = 0x7fffffffffffff00L;
  static double offset = 1.5;
  static int one = 1;
  static long sink;

  // The line breaks are the ground truth.
  // spotless:off
  /** The same vectorized loop, repeated. */
  static final class VectorScales {
    static long run(long x) {
      float[] a = Data.FLOATS, b = Data.OTHER_FLOATS;
      float f = (float) offset / 3;
      int n = 16 * one;
      for (int r = 0; r < 3 * n; r++) for (int i = 0; i < a.length; i++) a[i] = (a[i] * f + f) / b[i]; // cost 3
      for (int r = 0; r < 2 * n; r++) for (int i = 0; i < a.length; i++) a[i] = (a[i] * f + f) / b[i]; // cost 2
      for (int r = 0; r < n; r++) for (int i = 0; i < a.length; i++) a[i] = (a[i] * f + f) / b[i]; // cost 1
      return (long) a[0];
    }
  }

  /** One vectorized loop, in which the lines share the divider. */
  static final class VectorQuotients {
    static long run(long x) {
      float[] a = Data.FLOATS, b = Data.OTHER_FLOATS;
      float f = (float) offset;
      for (int r = 0; r < 8; r++) {
        for (int i = 0; i < a.length; i++) {
          float u = f / b[i]; // cost 1
          float v = f / (f / (f / u)); // cost 3
          a[i] = f / (f / v); // cost 2
        }
      }
      return (long) a[0];
    }
  }

  /** The same loop of strided stores, repeated. */
  static final class StridedStores {
    static long run(long x) {
      long[] a = Data.LONGS;
      int n = 2 * one, stride = 9 * one, mask = a.length - 1;
      for (int r = 0; r < n; r++) for (int i = 0; i < a.length; i++) a[i * stride & mask] = x; // cost 1
      for (int r = 0; r < 4 * n; r++) for (int i = 0; i < a.length; i++) a[i * stride & mask] = x; // cost 4
      for (int r = 0; r < 2 * n; r++) for (int i = 0; i < a.length; i++) a[i * stride & mask] = x; // cost 2
      return x + 1;
    }
  }

  /** Four receivers at one call site are too many to inline. */
  static final class VirtualCalls {
    abstract static class Stage {
      final double bias = offset;

      abstract double apply(double x);
    }

    static final class First extends Stage {
      @Override
      double apply(double x) {
        return Math.sqrt(Math.sqrt(Math.sqrt(x + bias) + bias) + bias); // cost 3
      }
    }

    static final class Second extends Stage {
      @Override
      double apply(double x) {
        double y = Math.sqrt(x + bias); // cost 1
        return Math.sqrt(Math.sqrt(y + bias) + bias); // cost 2
      }
    }

    static final class Third extends Stage {
      @Override
      double apply(double x) {
        return Math.sqrt(Math.sqrt(x + bias) + bias); // cost 2
      }
    }

    static final class Fourth extends Stage {
      @Override
      double apply(double x) {
        return Math.sqrt(x + bias); // cost 1
      }
    }

    static final Stage[] STAGES = {new First(), new Second(), new Third(), new Fourth()};

    static long run(long seed) {
      double x = seed & 7, f = offset;
      for (int i = 0; i < STEPS; i++) {
        x = Math.sqrt(x + f); // cost 4
        x = STAGES[i & 3].apply(x);
      }
      return (long) x;
    }
  }

  /** The same loop of allocations, which escape, with different trip counts. */
  static final class NewObjects {
    static long run(long x) {
      Object[] kept = Data.KEPT;
      int n = 1024 * one;
      for (int i = 0; i < 3 * n; i++) kept[i & 255] = new Data.Pair(x, i); // cost 3
      for (int i = 0; i < 2 * n; i++) kept[i & 255] = new Data.Pair(x, i); // cost 2
      for (int i = 0; i < n; i++) kept[i & 255] = new Data.Pair(x, i); // cost 1
      return x;
    }
  }

  /** A step is a multiplication, an addition and a remainder, with a widening and a narrowing. */
  static final class Remainders {
    static long run(long seed) {
      int n = (int) seed & 0xffff, a = 1_000_003 * one;
      long c = high >> 8, m = 2_147_483_629L * one;
      for (int i = 0; i < STEPS; i++) {
        n = (int) (((long) n * a + c) % m); // cost 1
        n = (int) (((long) n * a + c) % m); n = (int) (((long) n * a + c) % m); n = (int) (((long) n * a + c) % m); // cost 3
        n = (int) (((long) (int) (((long) n * a + c) % m) * a + c) % m); // cost 2
      }
      return n;
    }
  }

  /** A step counts bits, reverses bytes, and adds. */
  static final class BitCounts {
    static long run(long seed) {
      int n = (int) seed, k = (int) high + 77;
      for (int i = 0; i < STEPS; i++) {
        n = Integer.reverseBytes(Integer.bitCount(Integer.reverseBytes(Integer.bitCount(n)) + k)) + k; // cost 2
        n = Integer.reverseBytes(Integer.bitCount(n)) + k; // cost 1
        n = Integer.reverseBytes(Integer.bitCount(n)) + k; n = Integer.reverseBytes(Integer.bitCount(n)) + k; n = Integer.reverseBytes(Integer.bitCount(n)) + k; n = Integer.reverseBytes(Integer.bitCount(n)) + k; // cost 4
      }
      return n;
    }
  }

  /** A cost is the case's steps times its frequency in eight. Each case has its own operand. */
  static final class SparseSwitch {
    static long run(long seed) {
      double x = seed & 7, f = offset, g = f + 1, h = f + 2, j = f + 3;
      for (int opcode : Data.OPCODES) {
        switch (opcode) {
          case -40:
            x = f / (f / (f / (x + f) + f) + f); // cost 3
            break;
          case 7:
            x = g / (x + g); // cost 4
            break;
          case 1000:
            x = h / (h / (h / (x + h) + h) + h); // cost 6
            break;
          case 90_000:
            x = j / (j / (x + j) + j); // cost 2
            break;
          default:
            throw new IllegalStateException("opcode " + opcode);
        }
      }
      return (long) x;
    }
  }

  /** The dice do not depend on the chain, so a wrong guess is put right while the chain runs. */
  static final class NestedBranches {
    static long run(long seed) {
      double x = seed & 7, f = offset, g = f + 1, h = f + 2;
      for (byte face : Data.DICE) {
        if (face < 2) {
          x = Math.sqrt(Math.sqrt(x + f) + f); // cost 4
          if (face == 0) {
            x = Math.sqrt(Math.sqrt(Math.sqrt(x + g) + g) + g); // cost 3
          }
        } else {
          x = Math.sqrt(Math.sqrt(Math.sqrt(x + h) + h) + h); // cost 6
        }
      }
      return (long) x;
    }
  }

  /** Lambdas that capture, and a method reference, each inlined at its own call site. */
  static final class Closures {
    static double damp(double x) {
      double f = offset;
      return f / (f / (x + f) + f); // cost 2
    }

    static long run(long seed) {
      double x = seed & 7, f = offset;
      DoubleUnaryOperator block = v -> {
        double w = f / (v + f); // cost 1
        return f / (f / (f / (w + f) + f) + f); // cost 3
      };
      DoubleUnaryOperator reference = Closures::damp;
      for (int i = 0; i < STEPS; i++) {
        x = reference.applyAsDouble(block.applyAsDouble(x));
        x = f / (x + f); // cost 1
      }
      return (long) x;
    }
  }

  /** Equal calls of the copying stub, on ranges that overlap. */
  static final class Moves {
    static long run(long x) {
      char[] a = Data.CHARS;
      int by = 1024 * one, n = a.length - by;
      for (int i = 0; i < 64; i++) {
        for (int r = 0; r < 3 * one; r++) System.arraycopy(a, 0, a, by, n); // cost 3
        System.arraycopy(a, 0, a, by, n); System.arraycopy(a, 0, a, by, n); // cost 2
        System.arraycopy(a, 0, a, by, n); // cost 1
      }
      return a[by];
    }
  }

  /** The chain settles on a fixed point, so every call of a stub takes the same path. */
  static final class Exponentials {
    static long run(long seed) {
      double x = seed & 7;
      for (int i = 0; i < STEPS / 4; i++) {
        x = Math.exp(Math.cos(x) - offset); // cost 1
        x = Math.exp(Math.cos(Math.exp(Math.cos(Math.exp(Math.cos(x) - offset)) - offset)) - offset); // cost 3
        x = Math.exp(Math.cos(Math.exp(Math.cos(x) - offset)) - offset); // cost 2
      }
      return (long) x;
    }
  }

  /** A cost is the line's steps for each row of the matrix, in units of the row's length. */
  static final class MatrixSweeps {
    static long run(long seed) {
      double[][] m = Data.MATRIX;
      double x = seed & 7, f = offset / 3;
      for (int i = 0; i < m.length; i++) {
        for (int j = 0; j < m.length; j++) {
          x = x * f + m[i][j]; // cost 1
          x = ((x * f + m[j][i]) * f + m[i][j]) * f + m[j][j]; // cost 3
        }
        for (int j = m.length - 1; j >= 0; j--) {
          x = (x * f + m[i][j]) * f + m[j][i]; // cost 2
        }
      }
      return (long) x;
    }
  }

  /** Every value has one use, on a later line or in another method. */
  static final class ThroughHelpers {
    static int hop(int[] next, int p) {
      return next[p]; // cost 2
    }

    static int skip(int[] next, int p) {
      int q = next[next[next[p]]]; // cost 3
      return hop(next, q);
    }

    static long run(long start) {
      int[] next = Data.CYCLE;
      int p = (int) start & (next.length - 1);
      for (int i = 0; i < STEPS; i++) {
        int q = hop(next, p);
        int r = next[q]; // cost 1
        int s = skip(next, r);
        p = next[next[next[next[s]]]]; // cost 4
      }
      return p;
    }
  }

  /** A full binary tree has as many leaves as forks, but for one. */
  static final class Forks {
    static double visit(double x, double f, int depth) {
      if (depth == 0) {
        return Math.sqrt(Math.sqrt(x + f) + f); // cost 2
      }
      double left = visit(x, f, depth - 1);
      double middle = Math.sqrt(Math.sqrt(Math.sqrt(left + f) + f) + f); // cost 3
      double right = visit(middle, f, depth - 1);
      return Math.sqrt(right + f); // cost 1
    }

    static long run(long seed) {
      return (long) visit((double) (seed & 7), offset, 11 * one);
    }
  }
  // spotless:on

  /** Inputs that are small enough to stay in a core's own caches. */
  static final class Data {
    static final int[] CYCLE = cycle(2048);
    static final long[] LONGS = new long[1 << 14];
    static final float[] FLOATS = new float[2048];
    static final float[] OTHER_FLOATS = new float[FLOATS.length];
    static final char[] CHARS = new char[4096];
    static final double[][] MATRIX = new double[48][48];
    static final byte[] DICE = new byte[1 << 15];
    static final int[] OPCODES = new int[STEPS];
    static final Object[] KEPT = new Object[256];

    /** Outside every kernel, so that its constructor is charged to the line that calls it. */
    static final class Pair {
      final long first;
      final long second;
      final long[] spare = new long[12];

      Pair(long first, long second) {
        this.first = first;
        this.second = second;
      }
    }

    static void fill() {
      for (int i = 0; i < OTHER_FLOATS.length; i++) {
        OTHER_FLOATS[i] = 1 + i % 7;
      }
      for (double[] row : MATRIX) {
        Arrays.fill(row, offset);
      }
      // The values come from a permutation, so the four faces are exactly as frequent.
      int[] order = cycle(DICE.length);
      for (int i = 0; i < DICE.length; i++) {
        DICE[i] = (byte) (order[i] & 3);
      }
      int[] pattern = {7, 1000, 7, -40, 90_000, 7, 1000, 7};
      for (int i = 0; i < OPCODES.length; i++) {
        OPCODES[i] = pattern[i % pattern.length];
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
      VectorScales::run,
      VectorQuotients::run,
      StridedStores::run,
      VirtualCalls::run,
      NewObjects::run,
      Remainders::run,
      BitCounts::run,
      SparseSwitch::run,
      NestedBranches::run,
      Closures::run,
      Moves::run,
      Exponentials::run,
      MatrixSweeps::run,
      ThroughHelpers::run,
      Forks::run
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
