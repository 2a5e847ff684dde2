import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/**
 * Ways of spending CPU time that a sampler can miss. In each, {@code first} and {@code second} take
 * equal time.
 *
 * <p>usage: Unseen threads|periodic|hook|virtual|hidden|kernel ROUNDS. A round is about a
 * millisecond of work. {@code virtual} needs JDK 21, and {@code hidden} JDK 15.
 */
public class Unseen {
  private static final int STEPS = 400_000;
  private static final long MILLI = 1_000_000;

  static volatile long sink;

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 2000; i++) {
      spin(STEPS / 100); // So that neither side runs in the interpreter.
    }
    Unseen.class.getDeclaredMethod(args[0], int.class).invoke(null, Integer.parseInt(args[1]));
  }

  static void first(Runnable work) {
    work.run();
  }

  static void second(Runnable work) {
    work.run();
  }

  static void spin(int steps) {
    long x = 1;
    for (int i = 0; i < steps; i++) {
      x = x * 6364136223846793005L + (x >>> 7);
    }
    sink = x;
  }

  static void spin() {
    spin(STEPS);
  }

  private static void repeat(Runnable work, long cpuNanos) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    for (long end = clock.getCurrentThreadCpuTime() + cpuNanos;
        clock.getCurrentThreadCpuTime() < end; ) {
      work.run();
    }
  }

  /** Each thread lives for less than an interval. */
  static void threads(int rounds) throws InterruptedException {
    for (int i = 0; i < rounds; i++) {
      Thread brief = new Thread(() -> first(Unseen::spin));
      brief.start();
      brief.join();
      second(Unseen::spin);
    }
  }

  /** A task at a fixed rate is in step with the kernel's tick. */
  static void periodic(int rounds) {
    long due = System.nanoTime();
    for (int i = 0; i < rounds; i++) {
      for (due += 10 * MILLI; System.nanoTime() - due < 0; ) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      first(Unseen::spin);
      second(Unseen::spin);
    }
  }

  static void hook(int rounds) {
    Runnable work = () -> repeat(Unseen::spin, rounds * MILLI / 2);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> first(work)));
    second(work);
  }

  /** After a yield, only the innermost frames of a virtual thread are on its carrier's stack. */
  static void virtual(int rounds) throws ReflectiveOperationException, InterruptedException {
    for (int i = 0; i < rounds; i += 20) {
      Runnable request =
          () -> {
            Thread.currentThread().setName("request-\u03b1");
            first(() -> descend(20));
          };
      Object thread =
          Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, request);
      ((Thread) thread).join();
      second(() -> descend(20));
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The yield is what freezes the frames.
  private static void descend(int depth) {
    if (depth > 0) {
      descend(depth - 1);
      return;
    }
    for (int i = 0; i < 4; i++) {
      Thread.yield();
      spin(5 * STEPS);
    }
  }

  static void hidden(int rounds) throws ReflectiveOperationException, IOException {
    byte[] bytes;
    try (InputStream in = Unseen.class.getResourceAsStream("Unseen$Plugin.class")) {
      bytes = Objects.requireNonNull(in).readAllBytes();
    }
    Class<?> option = Class.forName(MethodHandles.Lookup.class.getName() + "$ClassOption");
    Object options = Array.newInstance(option, 0);
    for (int i = 0; i < rounds; i += 20) {
      Object lookup =
          MethodHandles.Lookup.class
              .getMethod("defineHiddenClass", byte[].class, boolean.class, options.getClass())
              .invoke(MethodHandles.lookup(), bytes, true, options);
      Class<?> plugin = ((MethodHandles.Lookup) lookup).lookupClass();
      first((Runnable) plugin.getConstructor().newInstance());
      second(new Plugin());
    }
  }

  /** The first spends its time in system calls. */
  static void kernel(int rounds) throws IOException {
    byte[] bytes = new byte[8000];
    try (InputStream in = new FileInputStream("/dev/urandom")) {
      Runnable read =
          () -> {
            try {
              sink = in.read(bytes);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      for (int i = 0; i < rounds; i += 50) {
        first(() -> repeat(read, 25 * MILLI));
        second(() -> repeat(Unseen::spin, 25 * MILLI));
      }
    }
  }

  /** Is defined as a hidden class too. */
  public static class Plugin implements Runnable {
    @Override
    public void run() {
      spin(20 * STEPS);
    }
  }
}
