import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;

/**
 * Runs each of KnownCost's kernels for the given milliseconds of CPU time. By the wall clock, a
 * kernel on a busy machine may never leave the interpreter.
 */
public class ByCpuTime {
  public static void main(String[] args) throws Exception {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    Method fill = Class.forName("KnownCost$Data").getDeclaredMethod("fill");
    fill.invoke(null);
    long sink = 0;
    for (Class<?> kernel : Class.forName("KnownCost").getDeclaredClasses()) {
      if (kernel != fill.getDeclaringClass()) {
        Method run = kernel.getDeclaredMethod("run", long.class);
        long end = clock.getCurrentThreadCpuTime() + Long.parseLong(args[0]) * 1_000_000;
        while (clock.getCurrentThreadCpuTime() < end) {
          sink += (Long) run.invoke(null, sink);
        }
      }
    }
  }
}
