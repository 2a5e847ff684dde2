import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * The source of the code that is recorded beside this file. After any change, even to a comment,
 * record it anew with Rerecord. A "cost" is a line's share of its kernel's chain of equal steps.
 */
public class Shapes {
  static final int STEPS = 1024;
  static long divisor = 3, high = 0x7fffffffffffff00L, sink;
  static double offset = 1.5;
  static int[] cycle = cycle(1 << 21), otherCycle = cycle.clone();

  static final class Divides {
    static long run(long x) {
      long d = divisor, k = high;
      for (int i = 0; i < STEPS; i++) {
        x = (x | k) / d; // cost 1
        x = (((((x | k) / d) | k) / d) | k) / d; // cost 3
      }
      return x;
    }
  }

  static final class Multiplies {
    static long run(long x) {
      long k = high | 5;
      for (int i = 0; i < STEPS; i++) {
        x = x * x ^ k; // cost 1
        x = x * x ^ k; x = x * x ^ k; x = x * x ^ k; // cost 3
        x = x * x ^ k; x = x * x ^ k; // cost 2
      }
      return x;
    }
  }

  static final class SiblingLoops {
    static long run(long x) {
      long k = high | 5;
      for (int i = 0; i < 1000; i++) x = x * x ^ k; // cost 1
      for (int i = 0; i < 3000; i++) x = x * x ^ k; // cost 3
      for (int i = 0; i < 2000; i++) x = x * x ^ k; // cost 2
      return x;
    }
  }

  static final class ConstantDivisors {
    static long run(long x) {
      long k = high;
      for (int i = 0; i < STEPS; i++) {
        x = ((x | k) / 7 | k) / 11; // cost 2
        x = (x | k) / 13; // cost 1
      }
      return x;
    }
  }

  static final class Branches {
    static long run(long seed) {
      double x = seed & 7, f = offset;
      for (int i = 0; i < STEPS; i++) {
        if ((i & 3) == 0) {
          x = Math.sqrt(x + 7); // cost 1
        } else {
          x = Math.sqrt(x + f); // cost 3
        }
      }
      return (long) x;
    }
  }

  static final class Misses {
    static long run(long seed) {
      int[] next = cycle;
      int p = (int) seed & (next.length - 1);
      for (int i = 0; i < STEPS; i++) {
        p = next[p]; // cost 1
        p = next[next[next[p]]]; // cost 3
      }
      return p;
    }
  }

  static final class FoldedLoads {
    static long run(long seed) {
      int[] next = cycle;
      int p = (int) seed, mask = next.length - 1;
      for (int i = 0; i < STEPS; i++) {
        int loaded = next[p & mask]; // cost 1
        p += loaded;
      }
      return p;
    }
  }

  static final class InlinedCalls {
    static long once(long x, long k) {
      return x * x ^ k; // cost 1
    }

    static long twice(long x, long k) {
      x = x * x ^ k; return x * x ^ k; // cost 2
    }

    static long run(long x) {
      long k = high | 5;
      for (int i = 0; i < STEPS; i++) {
        x = twice(once(x, k), k);
        x = x * x ^ k; // cost 1
      }
      return x;
    }
  }

  static final class Lambdas {
    static final DoubleUnaryOperator TWO =
        v -> Math.sqrt(Math.sqrt(v + 1.5) + 1.5); // cost 2
    static final DoubleUnaryOperator ONE =
        v -> Math.sqrt(v + 2.5); // cost 1

    static long run(long seed) {
      double x = seed & 7;
      for (int i = 0; i < STEPS; i++) {
        x = ONE.applyAsDouble(TWO.applyAsDouble(x));
        x = Math.sqrt(x + 3.5); // cost 1
      }
      return (long) x;
    }
  }

  static final class Boxes {
    final double v;

    Boxes(double v) {
      this.v = v;
    }

    Boxes root(double f) {
      return new Boxes(Math.sqrt(v + f)); // cost 1
    }

    Boxes roots(double f) {
      return new Boxes(Math.sqrt(Math.sqrt(v + f) + f)); // cost 2
    }

    static long run(long seed) {
      double x = seed & 7, f = offset;
      for (int i = 0; i < STEPS; i++) {
        Boxes box = new Boxes(x).root(f).roots(f);
        x = Math.sqrt(box.v + f); // cost 1
      }
      return (long) x;
    }
  }

  static final class Exponentials {
    static long run(long seed) {
      double x = 0.5 + (seed & 1);
      for (int i = 0; i < STEPS; i++) {
        x = Math.exp(-Math.exp(-Math.exp(-x))); // cost 3
        x = Math.exp(-x); // cost 1
      }
      return (long) x;
    }
  }

  static final class ConstantTests {
    static final boolean COUNTING = Boolean.getBoolean("counting");

    static long run(long seed) {
      int[] counts = otherCycle;
      long x = seed;
      for (int i = 0; i < STEPS; i++) {
        if ((i & 1) == 0) {
          x *= x + 3;
        } else {
          x *= x + counts[i];
        }
        if (COUNTING) {
          sink++;
        }
      }
      return x;
    }
  }

  static final class Allocations {
    static final Object[] KEPT = new Object[STEPS];

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        long[] made = new long[6];
        x = x * x + i;
        made[1] = x;
        KEPT[i] = made;
      }
      return x;
    }
  }

  static final class ReferenceStores {
    static final ReferenceStores[] ALL = {new ReferenceStores(), new ReferenceStores()};
    ReferenceStores next;

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        ReferenceStores from = ALL[i & 1];
        ReferenceStores to = ALL[(int) x & 1];
        from.next = to;
        x = x * x + i;
      }
      return x;
    }
  }

  static final class Copies {
    static long run(long x) {
      int[] from = cycle, to = new int[64];
      for (int i = 0; i < STEPS; i++) {
        x = x * x + i;
        System.arraycopy(from, (int) x & 1023, to, 0, i & 63);
        x += to[3];
      }
      return x;
    }
  }

  static final class Comparisons {
    static byte[] one = new byte[300], other = new byte[300];

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        x = x * x + i;
        boolean same = java.util.Arrays.equals(one, other);
        x += same ? 3 : 5;
      }
      return x;
    }
  }

  static final class MissesInBranches {
    static long run(long seed) {
      int[] one = cycle, other = otherCycle;
      int p = (int) seed & 1023;
      for (int i = 0; i < STEPS; i++) {
        if ((i & 3) == 0) {
          p = one[p];
        } else {
          p = other[p];
        }
        if ((i & 1) == 0) {
          p = one[p];
        }
      }
      return p;
    }
  }

  static final class Offsets {
    static long run(long seed) {
      int n = (int) seed, k = (int) high + 77;
      for (int i = 0; i < STEPS; i++) {
        n = Integer.bitCount(Integer.bitCount(n) + k) + k; // cost 2
        n = Integer.bitCount(n) + k; // cost 1
        n = Integer.bitCount(Integer.bitCount(Integer.bitCount(n) + k) + k) + k; // cost 3
      }
      return n;
    }
  }

  static final class Results {
    static double either(double x, double f, int i) {
      if ((i & 1) == 0) {
        return Math.sqrt(Math.sqrt(x + f) + f); // cost 2
      }
      return f / (f / (x + 3) + 3);
    }

    static long run(long seed) {
      double x = seed & 7, f = offset;
      for (int i = 0; i < STEPS; i++) {
        x = either(x, f, i == 77 ? 1 : 0);
        x = Math.sqrt(x + f); // cost 1
      }
      return (long) x;
    }
  }

  static final class SiblingStores {
    static final Object[] KEPT = new Object[256];

    static long run(long x) {
      for (int i = 0; i < 3 * STEPS; i++) KEPT[i & 255] = new long[2]; // first
      for (int i = 0; i < 2 * STEPS; i++) KEPT[i & 255] = new long[4]; // second
      return x;
    }
  }

  static final class Quotients {
    static float[] from = new float[STEPS], to = new float[STEPS];

    static long run(long x) {
      float[] a = from, b = to;
      float f = (float) offset;
      for (int i = 0; i < STEPS; i++) {
        float u = f / (a[i] + f); // cost 1
        float v = f / (f / (f / u)); // cost 3
        b[i] = f / (f / v); // cost 2
      }
      return x;
    }
  }

  static final class HiddenQuotients {
    static long run(long seed) {
      double x = seed & 7, f = offset, sum = 0;
      for (int i = 0; i < STEPS; i++) {
        sum += f / (i + f);
        x = f / (f / (f / (x + f) + f) + f); // cost 1
      }
      return (long) (x + sum);
    }
  }

  static final class Mixes {
    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        x ^= x >>> 33; // cost 2
        x *= 0xff51afd7ed558ccdL; // cost 3
        x ^= x >>> 29; // cost 2
        x *= 0xc4ceb9fe1a85ec53L; // cost 3
      }
      return x + 1;
    }
  }

  static final class Letters {
    static byte[] text = new byte[256];

    static long run(long seed) {
      byte[] t = text;
      int c = (int) seed & 255;
      for (int i = 0; i < STEPS; i++) {
        c = (char) (t[(char) (t[c] & 255)] & 255); // cost 2
        c = (char) (t[c] & 255); // cost 1
      }
      return c;
    }
  }

  static final class Guesses {
    static int[] rare = new int[1];

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        if (x == -5) {
          rare[0] += rare[0] + 2 & 6; // never
        }
        x = Math.max(x, i) + i & 0xffff;
      }
      return x;
    }
  }

  static final class Tables {
    static int[] table = cycle(256);

    static long run(long seed) {
      int[] t = table;
      int c = (int) seed;
      for (int i = 0; i < STEPS; i++) {
        int low = (c ^ i) & 255;
        c = t[low] ^ c >>> 8;
      }
      return c;
    }
  }

  static final class Clones {
    static int[] model = new int[6], kept;

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        int[] made = model.clone();
        x = x * x + i;
        made[1] = (int) x;
        kept = made;
      }
      return x;
    }
  }

  static final class Pipelines {
    static long total;
    static LongUnaryOperator stage = java.util.Objects.requireNonNull(v -> total += (long) Math.sqrt(v));

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        stage.applyAsLong(x + i & 0xffff);
      }
      return x;
    }
  }

  static final class MaskedCopies {
    static final char[] TEXT = new char[4096];
    static int one = 1;

    static long run(long x) {
      char[] a = TEXT;
      int by = 1024 * one, n = a.length - by;
      for (int i = 0; i < 64; i++) {
        for (int r = 0; r < 3 * one; r++) System.arraycopy(a, 0, a, by, n); // cost 3
        System.arraycopy(a, 0, a, by, n); System.arraycopy(a, 0, a, by, n); // cost 2
        System.arraycopy(a, 0, a, by, n); // cost 1
      }
      return a[by];
    }
  }

  static final class Fences {
    static volatile long first, second, third;
    static long plain;

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        first = x;
        x += third;
        if ((i & 3) == 0) {
          second = x;
        } else {
          third = i;
        }
        plain = i;
      }
      return x;
    }
  }

  static final class Monitors {
    static Object lock = new Object();
    static long sum;

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        synchronized (lock) {
          sum += i;
        } // left
        x ^= sum;
      }
      return x;
    }
  }

  static final class Accounts {
    static Accounts it = new Accounts();
    static long sum;
    long balance;

    synchronized void deposit(long amount) { balance += amount; }

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        sum ^= x;
        it.deposit(i);
        x += sum;
      }
      return x;
    }
  }

  static final class BoxedCopies {
    static int[] from = new int[256], to = new int[256];
    static Integer boxed;

    static long run(long x) {
      boxed = (int) x & 63;
      int[] a = from, b = to;
      for (int i = 0; i < 64; i++) {
        System.arraycopy(a, 0, b, 0, a.length); System.arraycopy(a, 0, b, 0, a.length); // twice
        System.arraycopy(a, 0, b, 0, a.length); // once
      }
      return x;
    }
  }

  static int[] cycle(int length) {
    Random random = new Random(1);
    int[] next = new int[length];
    for (int i = 1; i < length; i++) {
      int j = random.nextInt(i);
      next[i] = next[j];
      next[j] = i;
    }
    return next;
  }

  /** Takes the names of the kernels to run. */
  public static void main(String[] kernels) throws ReflectiveOperationException {
    long nanos = Long.getLong("nanos", 600_000_000);
    for (String kernel : kernels) {
      var run = Class.forName("Shapes$" + kernel).getDeclaredMethod("run", long.class);
      for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
        sink += (Long) run.invoke(null, sink);
      }
    }
  }
}
