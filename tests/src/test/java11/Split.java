import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Random;

/** Spends the given milliseconds of CPU time, three parts in one method and one in another. */
public class Split {
  private static long state = 1;

  public static void main(String[] args) {
    spend(Long.parseLong(args[0]));
  }

  /** Goes by the thread's CPU time, so that a busy machine gives as many samples as an idle one. */
  static void spend(long millis) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long end = clock.getCurrentThreadCpuTime() + millis * 1_000_000;
    // Rounds of one length could fall into step with the sampler.
    Random lengths = new Random(1);
    while (clock.getCurrentThreadCpuTime() < end) {
      long steps = 20_000 + lengths.nextInt(80_000);
      state = one(three(state, 3 * steps), steps);
    }
  }

  // The compiler cannot count these loops, so each keeps a safepoint of its own.
  private static long three(long x, long steps) {
    for (long left = steps; left > 0; left -= 1 + (x >>> 63)) {
      x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L + 1;
    }
    return x;
  }

  private static long one(long x, long steps) {
    for (long left = steps; left > 0; left -= 1 + (x >>> 63)) {
      x = (x ^ x >>> 29) * 0x9E3779B97F4A7C15L + 1;
    }
    return x;
  }
}
