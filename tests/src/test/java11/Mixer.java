import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Spends the given milliseconds of CPU time on the one line of a method that gets inlined. */
public class Mixer {
  private static long state = 1;

  public static void main(String[] args) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long end = clock.getCurrentThreadCpuTime() + Long.parseLong(args[0]) * 1_000_000;
    while (clock.getCurrentThreadCpuTime() < end) {
      state = stir(state);
    }
  }

  private static long stir(long x) {
    for (int i = 0; i < 100_000; i++) {
      x = mix(x);
    }
    return x;
  }

  private static long mix(long x) {
    return (x ^ x >>> 29) * 0x9E3779B97F4A7C15L + 1;
  }
}
