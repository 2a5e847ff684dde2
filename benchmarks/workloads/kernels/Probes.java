import java.util.Random;
import java.util.function.LongUnaryOperator;

/**
 * Shapes of real code, in the form of {@code KnownCost}. With a third argument the data is small
 * and regular, which removes the cause: that takes away 99% of FoldedLoads' time and 85% of
 * Mispredicts'.
 *
 * <p>Usage: {@code java Probes [milliseconds per kernel] [passes] [easy]}.
 */
public class Probes {
  static long sink;
  static boolean easy;

  // The line breaks are the ground truth.
  // spotless:off
  /** Cache misses in getters, whose loads C2 folds into the caller's addition. */
  static final class FoldedLoads {
    static int first(int[] table, int at) {
      return table[at]; // cost 1
    }

    static int second(int[] table, int at) {
      return table[at]; // cost 2
    }

    static long run(long x) {
      int[] a = Data.A, b = Data.B;
      int mask = a.length - 1, at = (int) x & mask;
      for (int i = 0; i < 2000; i++) {
        at = (at + i + first(a, at)) & mask;
        at = (at + i + second(b, at)) & mask;
        at = (at + i + second(a, at)) & mask;
      }
      return at;
    }
  }

  /** A branch that cannot be predicted, between two cheap arms. */
  static final class Mispredicts {
    static int yes, no;

    static long run(long x) {
      for (byte bit : Data.BITS) {
        if (bit != 0) { // cost 1
          yes++;
        } else {
          no++;
        }
      }
      return 1;
    }
  }

  /** One helper with a loop, inlined at several calls. */
  static final class InlinedLoops {
    static long run(long x) {
      x = Data.stir(x, 800); // cost 1
      x = Data.stir(x, 3200); // cost 4
      x = Data.stir(x, 1600); // cost 2
      x = Data.stir(x, 2400); // cost 3
      return x;
    }
  }
  // spotless:on

  static final class Data {
    static final int[] A = jumps(1);
    static final int[] B = jumps(2);
    static final byte[] BITS = bits();
    static long factor = 0x2545f4914f6cdd1dL;
    static long offset = 77;

    static int[] jumps(int seed) {
      return new Random(seed).ints(easy ? 1 << 8 : 1 << 22).toArray();
    }

    static byte[] bits() {
      Random random = new Random(1);
      byte[] bits = new byte[1 << 18];
      for (int i = 0; i < bits.length; i++) {
        bits[i] = (byte) (easy ? i >> 6 & 1 : random.nextInt(2));
      }
      return bits;
    }

    static long stir(long x, int rounds) {
      long f = factor;
      long o = offset;
      for (int i = 0; i < rounds; i++) {
        x = (x ^ o) * f;
      }
      return x;
    }
  }

  public static void main(String[] args) {
    long nanos = (args.length > 0 ? Long.parseLong(args[0]) : 1500) * 1_000_000;
    int passes = args.length > 1 ? Integer.parseInt(args[1]) : 1;
    easy = args.length > 2;
    sink = Data.BITS.length;
    LongUnaryOperator[] kernels = {FoldedLoads::run, Mispredicts::run, InlinedLoops::run};
    for (int pass = 1; pass <= passes; pass++) {
      for (LongUnaryOperator kernel : kernels) {
        long end = System.nanoTime() + nanos;
        long calls = 0;
        for (; System.nanoTime() < end; calls++) {
          sink += kernel.applyAsLong(sink);
        }
        System.out.print(nanos / calls + " ns  ");
      }
      System.out.println("pass " + pass);
    }
  }
}
