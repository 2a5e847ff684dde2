import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Has the given number of virtual threads alive at once, and then has each work a little. */
public class Swarm {
  public static void main(String[] args) throws Exception {
    int threads = Integer.parseInt(args[0]);
    ExecutorService executor =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    CountDownLatch started = new CountDownLatch(1);
    AtomicLong done = new AtomicLong();
    for (int i = 0; i < threads; i++) {
      executor.submit(
          () -> {
            started.await();
            return done.addAndGet(stir(done.get()) & 1);
          });
    }
    started.countDown();
    ((AutoCloseable) executor).close();
    System.out.println(done);
  }

  private static long stir(long x) {
    for (int i = 0; i < 3000; i++) {
      x = x * x + 12345 | 1;
    }
    return x;
  }
}
