import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Spends the given milliseconds of CPU time on each of four lines, for four different reasons. */
public class Reasons {
  private static final int STEPS = 2000;
  private static final int[] NEXT = new int[1 << 22];
  private static final List<String> NAMES = new ArrayList<>(Collections.nCopies(STEPS, "name"));
  private static final AtomicLong TOTAL = new AtomicLong();
  static long divisor = 3;
  static long state;

  public static void main(String[] args) {
    for (int i = 0; i < NEXT.length; i++) {
      NEXT[i] = (i * 1_664_525 + 1_013_904_223) & (NEXT.length - 1);
    }
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    for (Runnable work :
        List.<Runnable>of(Reasons::chase, Reasons::divide, Reasons::count, Reasons::snapshot)) {
      long end = clock.getCurrentThreadCpuTime() + Long.parseLong(args[0]) * 1_000_000;
      while (clock.getCurrentThreadCpuTime() < end) {
        work.run();
      }
    }
  }

  static void chase() {
    int at = (int) state;
    for (int i = 0; i < STEPS; i++) {
      at = NEXT[at]; // cause memory
    }
    state = at;
  }

  static void divide() {
    long x = state;
    for (int i = 0; i < STEPS; i++) {
      x = (x | 1L << 62) / divisor; // cause division
    }
    state = x;
  }

  static void count() {
    for (int i = 0; i < STEPS; i++) {
      TOTAL.addAndGet(i); // cause lock
    }
  }

  static void snapshot() {
    for (int i = 0; i < 100; i++) {
      state += NAMES.toArray()[i].hashCode(); // cause copy
    }
  }
}
