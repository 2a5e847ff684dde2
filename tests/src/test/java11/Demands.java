import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Allocates, sleeps or contends three times as much on one line as on another. It prints the waits
 * by its own clock, since a busy machine stretches them. Arguments: the kind, and the rounds.
 */
public class Demands {
  private static final Object MONITOR = new Object();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final long[] NANOS = new long[4];
  static volatile Object kept;

  public static void main(String[] args) throws Exception {
    // Workers with no task, which a profile of wall time has to leave out.
    ExecutorService pool = Executors.newFixedThreadPool(8);
    for (int i = 0; i < 8; i++) {
      pool.submit(() -> {}).get();
    }
    System.out.println("ready");
    for (int round = Integer.parseInt(args[1]); round > 0; round--) {
      if (args[0].contains("alloc")) {
        allocate();
      }
      if (args[0].contains("wall")) {
        sleep();
      }
      if (args[0].contains("lock")) {
        contend(pool);
      }
    }
    pool.shutdown();
    System.out.println(NANOS[0] + " " + NANOS[1] + " " + NANOS[2] + " " + NANOS[3]);
  }

  /** 24 MiB in objects of 64 bytes, and 8 MiB in objects as large as the sampler's interval. */
  static void allocate() {
    for (int i = 0; i < 3 << 17; i++) {
      kept = new byte[48]; // small objects
    }
    for (int i = 0; i < 16; i++) {
      kept = new byte[(512 << 10) - 16]; // large objects
    }
  }

  static void sleep() throws InterruptedException {
    long start = System.nanoTime();
    Thread.sleep(21); // long sleep
    long middle = System.nanoTime();
    Thread.sleep(7); // short sleep
    NANOS[1] += System.nanoTime() - middle;
    NANOS[0] += middle - start;
  }

  static void contend(ExecutorService pool) throws InterruptedException {
    long start = haveHeld(pool, true, 21);
    synchronized (MONITOR) { // long monitor
      NANOS[0] += System.nanoTime() - start;
    }
    start = haveHeld(pool, true, 7);
    synchronized (MONITOR) { // short monitor
      NANOS[1] += System.nanoTime() - start;
    }
    start = haveHeld(pool, false, 21);
    LOCK.lock(); // long lock
    NANOS[2] += System.nanoTime() - start;
    LOCK.unlock();
    start = haveHeld(pool, false, 7);
    LOCK.lock(); // short lock
    NANOS[3] += System.nanoTime() - start;
    LOCK.unlock();
  }

  /** Returns the time once another thread holds the monitor or the lock. */
  static long haveHeld(ExecutorService pool, boolean monitor, int millis)
      throws InterruptedException {
    CountDownLatch held = new CountDownLatch(1);
    pool.submit(
        () -> {
          if (monitor) {
            synchronized (MONITOR) {
              held.countDown();
              Thread.sleep(millis);
            }
          } else {
            LOCK.lock();
            held.countDown();
            Thread.sleep(millis);
            LOCK.unlock();
          }
          return null;
        });
    held.await(); // no contention
    return System.nanoTime();
  }
}
