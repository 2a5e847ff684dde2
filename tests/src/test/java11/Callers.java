import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Serves brief requests, each on a new virtual thread, and prints how long they waited on each line
 * by their own clock. Argument: the milliseconds to go on for.
 */
public class Callers {
  private static final AtomicLongArray NANOS = new AtomicLongArray(5);
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final Object MONITOR = new Object();

  public static void main(String[] args) throws Exception {
    ExecutorService executor =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    executor.submit(() -> Slow.VALUE).get();
    Semaphore clients = new Semaphore(12);
    long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000;
    for (int i = 0; System.nanoTime() < end; i++) {
      Callable<?> request =
          i % 3 == 0 ? Callers::sleep : i % 3 == 1 ? Callers::lock : Callers::enter;
      clients.acquire();
      executor.submit(
          () -> {
            request.call();
            clients.release();
            return null;
          });
    }
    ((AutoCloseable) executor).close();
    System.out.println(NANOS.toString().replaceAll("[\\[\\],]", ""));
  }

  static Object sleep() throws InterruptedException {
    long start = System.nanoTime();
    Thread.sleep(9); // long sleep
    long middle = System.nanoTime();
    Thread.sleep(3); // short sleep
    NANOS.addAndGet(1, System.nanoTime() - middle);
    return NANOS.addAndGet(0, middle - start);
  }

  static Object lock() throws InterruptedException {
    long start = System.nanoTime();
    LOCK.lock(); // for the lock
    NANOS.addAndGet(2, System.nanoTime() - start);
    Thread.sleep(7);
    LOCK.unlock();
    return null;
  }

  static Object enter() throws InterruptedException {
    long start = System.nanoTime();
    synchronized (MONITOR) { // for the monitor
      long entered = System.nanoTime();
      NANOS.addAndGet(3, entered - start);
      Thread.sleep(7); // with the monitor
      return NANOS.addAndGet(4, System.nanoTime() - entered);
    }
  }

  static class Slow {
    static final Object VALUE = load();

    static Object load() {
      try {
        Thread.sleep(300); // in the initializer
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      return "";
    }
  }
}
