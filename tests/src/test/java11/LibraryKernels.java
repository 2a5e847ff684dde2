import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;

/**
 * Kernels of atomic updates, intrinsics and boxing. Their steps cannot overlap, so a line's cost is
 * its number of them. Each runs for the given milliseconds of CPU time.
 */
public class LibraryKernels {
  static final int STEPS = 1024;
  static final boolean TRACING = Boolean.getBoolean("tracing");
  static final AtomicLong A = new AtomicLong();
  static final AtomicLong B = new AtomicLong();
  static final AtomicLong RARE = new AtomicLong();

  // The line breaks are the ground truth.
  // spotless:off
  static final class Additions {
    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        A.incrementAndGet(); // cost 1
        B.incrementAndGet(); B.addAndGet(i); B.decrementAndGet(); // cost 3
        A.addAndGet(x); A.getAndIncrement(); // cost 2
      }
      return x;
    }
  }

  static final class Comparisons {
    static final AtomicInteger STATE = new AtomicInteger();

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        STATE.compareAndSet(0, 1); STATE.compareAndSet(1, 2); // cost 2
        STATE.compareAndExchange(2, 3); // cost 1
        STATE.compareAndSet(3, 0); // cost 1
      }
      return x;
    }
  }

  static final class References {
    static final AtomicReference<Object> HELD = new AtomicReference<>();
    static Object one = new Object();

    static long run(long x) {
      Object value = one;
      for (int i = 0; i < STEPS; i++) {
        HELD.getAndSet(value); HELD.getAndSet(value); // cost 2
        HELD.getAndSet(value); // cost 1
      }
      return x;
    }
  }

  static final class Handles {
    static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
    static final long[] CELLS = new long[4];

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        CELL.getAndAdd(CELLS, 0, 1L); CELL.getAndAdd(CELLS, 1, x); // cost 2
        CELL.getAndAdd(CELLS, 2, 1L); // cost 1
        CELL.getAndAdd(CELLS, 3, 3L); // cost 1
      }
      return x;
    }
  }

  static final class Helpers {
    static void one() {
      A.incrementAndGet(); // cost 3
    }

    static void two(int n) {
      one();
      B.addAndGet(n); // cost 2
    }

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        two(i); two(2); one();
        B.decrementAndGet(); // cost 1
      }
      return x;
    }
  }

  static final class Branches {
    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        A.incrementAndGet(); // cost 4
        if (TRACING) {
          RARE.incrementAndGet();
        }
        B.incrementAndGet(); // cost 4
        if ((i & 3) == 0) {
          A.decrementAndGet(); // cost 1
          B.decrementAndGet(); B.addAndGet(i); // cost 2
        } else {
          A.addAndGet(2); // cost 3
          B.addAndGet(3); // cost 3
        }
      }
      return x;
    }
  }

  static final class Cases {
    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        switch (i & 3) {
          case 0:
            A.incrementAndGet(); A.addAndGet(i); A.decrementAndGet(); // cost 1
            break;
          case 1:
          case 2:
            B.incrementAndGet(); B.addAndGet(i); B.decrementAndGet(); // cost 2
            break;
          default:
            A.addAndGet(2); B.addAndGet(i); A.addAndGet(3); // cost 1
        }
      }
      return x;
    }
  }

  static final class Handlers {
    static final RuntimeException ODD = new RuntimeException();

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        try {
          if ((i & 1) != 0) throw ODD;
          A.incrementAndGet(); // cost 1
          B.incrementAndGet(); B.addAndGet(i); // cost 2
        } catch (RuntimeException e) {
          A.decrementAndGet(); A.addAndGet(i); // cost 2
          B.decrementAndGet(); // cost 1
        }
      }
      return x;
    }
  }

  static final class Fences {
    static volatile long first, second;

    static long run(long x) {
      for (int i = 0; i < STEPS; i++) {
        first = x; // cost 1
        A.incrementAndGet(); // cost 1
        second = i; // cost 1
        A.addAndGet(i); // cost 1
      }
      return x;
    }
  }

  static final class Lookups {
    static Map<Integer, Integer> next = new HashMap<>();

    static {
      for (int i = 0; i < 100; i++) next.put(i, (i + 37) % 100);
    }

    static long run(long x) {
      Map<Integer, Integer> map = next;
      Integer at = 0;
      for (int i = 0; i < STEPS; i++) {
        at = map.get(at); // cost 1
        at = map.get(map.get(map.get(at))); // cost 3
      }
      return at;
    }
  }

  static final class Hashes {
    static int[] numbers = new int[1024];

    static long run(long x) {
      for (int i = 0; i < 16; i++) {
        numbers[0] = Arrays.hashCode(numbers); // cost 1
        numbers[0] = Arrays.hashCode(numbers); numbers[0] = Arrays.hashCode(numbers); // cost 2
      }
      return x;
    }
  }

  static final class Strings {
    static String one = "x".repeat(900), other = new String(one.toCharArray());
    static volatile int order;

    static long run(long x) {
      for (int i = 0; i < 16; i++) {
        order = one.compareTo(other); // cost 1
        order = one.compareTo(other); order = one.compareTo(other); // cost 2
      }
      return x;
    }
  }

  static final class Remainders {
    static double modulus = 1.5, rest;

    static long run(long x) {
      double d = x & 7, m = modulus;
      for (int i = 0; i < STEPS; i++) {
        d = (d + 1000) % m; // cost 1
        d = ((d + 1000) % m + 1000) % m; // cost 2
      }
      rest = d;
      return x;
    }
  }
  // spotless:on

  public static void main(String[] args) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    LongUnaryOperator[] kernels = {
      Additions::run,
      Comparisons::run,
      References::run,
      Handles::run,
      Helpers::run,
      Branches::run,
      Cases::run,
      Handlers::run,
      Fences::run,
      Lookups::run,
      Hashes::run,
      Strings::run,
      Remainders::run
    };
    for (LongUnaryOperator kernel : kernels) {
      long end = clock.getCurrentThreadCpuTime() + Long.parseLong(args[0]) * 1_000_000;
      while (clock.getCurrentThreadCpuTime() < end) {
        kernel.applyAsLong(end);
      }
    }
  }
}
