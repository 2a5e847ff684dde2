import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongUnaryOperator;

/**
 * Loads a class, makes it hot and drops it, as often as it is told. It then exits while another
 * thread is giving the compilers more to do.
 */
public class Churn implements LongUnaryOperator {
  private static final Queue<Object> KEPT = new ConcurrentLinkedQueue<>();
  private static volatile long sink;

  @Override
  public long applyAsLong(long x) {
    for (int i = 0; i < 100; i++) {
      x = x * x + Long.toString(x & 1023).length();
    }
    return x;
  }

  public static void main(String[] args) throws Exception {
    churn(Integer.parseInt(args[0]));
    Thread last = new Thread(() -> churn(Integer.MAX_VALUE));
    last.start();
    churn(1);
    System.out.println(
        "unloaded " + ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount());
    System.exit(7);
  }

  private static void churn(int rounds) {
    URL[] here = {Churn.class.getProtectionDomain().getCodeSource().getLocation()};
    for (int round = 0; round < rounds; round++) {
      try (URLClassLoader loader = new URLClassLoader(here, null)) {
        LongUnaryOperator own =
            (LongUnaryOperator) loader.loadClass("Churn").getConstructor().newInstance();
        if (round % 25 == 0) {
          KEPT.add(own); // So that some samples have a name, whenever they are read.
        }
        for (int call = 0; call < 4000; call++) {
          sink = own.applyAsLong(sink + call);
        }
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
      if (round % 10 == 0) {
        System.gc();
      }
    }
  }
}
